#pragma once

#include "setup/guessing/step_guesser.h"

namespace kp {

/// The work of guessStep(), which is in three files: for the scalars, the launch and the buffers.
class StepGuesser {
public:
    StepGuesser(Setup& setup, Step& step, const Signature& kernel, const std::vector<FunctionSketch>& sketches,
                const Strings& counters)
        : m_setup(setup), m_step(step), m_kernel(kernel), m_parameters(kernel.parameters), m_sketches(sketches),
          m_counters(counters) {}

    void guess();

private:
    static std::string whole(double value) { return fmt::format("{:.0f}", value); }
    std::string termOf(std::size_t index) const;
    bool isKnown(const std::string& name) const;
    bool lacks(std::size_t index) const;
    bool lacksAnything() const;
    bool isWholeScalar(std::size_t index) const;
    bool indexesWithData(const Trace& trace) const;
    /// The limit of a buffer's random values.
    double limitOf(const Parameter& parameter) const;
    TracedLaunch trial(const Setup& values) const;
    TracedLaunch trial() const;
    Strings requiredGroup() const;
    void setGuess(const std::string& name, const std::string& value);
    void addConstant(const std::string& name, const std::string& value);
    void addScalars();
    /// Sorts the whole-number scalars into sizes, which scale together, and the rest.
    void findSizes(const Trace& trace);

    Strings sizesIn(const Parameters& scalars) const;
    std::string newSize(std::string name);
    void addGlobalSize(const Trace& trace);
    /// A count that guards the ids takes the size that the user gave the launch.
    void followGlobalSize(const Trace& trace);
    void chooseScale(std::size_t dimensions);
    /// The largest group that keeps the kernel's own arrays in bounds, trying first the tile sizes that it names.
    void chooseLocalSize(const Trace& trace);
    /// Takes a group with equal sides that just fills the kernel's own arrays, if one of `sides` does.
    bool fillsArrays(const Strings& sides);
    void fitLaunchToGroups();
    /// A stencil without guards must start inside the border.
    void insetLaunch();

    /// The shape that the user gave a buffer, directly or by its values.
    Strings givenShapeOf(const Buffer& buffer, const Parameter& parameter) const;
    void addBuffer(std::size_t index, const Strings& shape, const TracedLaunch& trial);
    void addBuffers(bool launchIsOpen);

    Setup& m_setup;
    Step& m_step;
    const Signature& m_kernel;
    const std::vector<Parameter>& m_parameters;
    const std::vector<FunctionSketch>& m_sketches;
    const Strings& m_counters;

    Strings m_open;  ///< Constants whose values are this step's to choose.
    Strings m_sizes; ///< Constants that count elements.

    std::array<bool, 3> m_guarded{};
    double m_dataLimit = 256;
    double m_sizeStep = 8;
    std::map<std::string, std::string> m_followed; ///< Sizes that the user's own data settles.
};

} // namespace kp
