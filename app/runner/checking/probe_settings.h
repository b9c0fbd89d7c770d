#pragma once

#include "protocol/plan.h"
#include "protocol/probe_layout.h"
#include "protocol/probes.h"
#include "runner/device.h"

namespace kp {

/// How the runtime is built for one copy, plan and device.
struct ProbeSettings {
    bool inlines = false;
    bool areaIsLocal = false;
    bool takesTurns = false;
    bool hidesUniformity = false;
    bool hasGroupWord = false;
    bool hasSubGroups = false;
    bool comparesValues = false; ///< It costs a word for each cell, so only once several have written one.
    bool needsFewRegisters = false;

    /// In the shadow of one cell.
    std::uint64_t localWords() const { return 1 + hasSubGroups + comparesValues; }
    std::uint64_t globalWords() const { return localWords() + hasGroupWord; }
};

ProbeSettings settingsFor(const Device& device, const ProbedProgram& program, const Plan& plan, bool comparesValues);

/// The runtime, and then the copy.
ProgramSource sourceFor(const ProbedProgram& program, const ProbeSettings& settings);

/// The first words of a group's area, before the shadows of its local memory.
std::uint64_t fixedAreaWords(const ProbedProgram& program);
std::uint64_t cellsIn(std::uint64_t bytes, std::uint64_t grain);

} // namespace kp
