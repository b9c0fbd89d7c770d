#pragma once

#include "runner/building/compiler.h"

namespace kp {

/// OpenCL cannot reset a program's own variables, so each run from init gets a newly built copy of the program.
class ProgramState {
public:
    /// The program to launch: `built` itself if it has no such variables.
    std::shared_ptr<const Program> programFor(std::shared_ptr<const Program> built, const Plan& plan, Run::From from,
                                              const Compiler& compiler);

private:
    std::shared_ptr<const Program> m_present;
    std::uint64_t m_starts = 0;
};

/// A warning if the driver does not share the program's variables between the plan's steps.
Messages warningsOnProgramVariables(const Device& device, const Program& program, const Plan& plan);

} // namespace kp
