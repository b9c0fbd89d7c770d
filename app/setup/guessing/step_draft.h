#pragma once

#include "protocol/sketch.h"
#include "setup/guessing/traced_launch.h"
#include "setup/setup.h"
#include "setup/tracing/tracer.h"

namespace kp {

/// One dimension of a guessed launch.
struct GuessedAxis {
    enum class Kind {
        Items,        ///< `extent` work-items.
        GuardedItems, ///< At least as many, since the kernel leaves out the rest.
        Groups,       ///< `extent` groups.
        OneGroup,     ///< The kernel cannot tell groups apart.
    };

    std::string extent;
    Kind kind = Kind::Items;
};

/// A scalar's value, as a multiple of one side of the group.
struct GroupMultiple {
    std::size_t axis = 0;
    std::string factor = "1";
};

/// What the guessed buffers hold.
struct GuessedData {
    double least = 0; ///< Of whole numbers.
    double limit = 256;
    Inputs flags;                        ///< Buffers of 0 and 1.
    std::map<std::size_t, double> steps; ///< Buffers whose element i holds i times this.
};

/// A step while what it lacks is being guessed. The guesses go straight into the setup.
class StepDraft {
public:
    /// `counters` are those of the loops around the step.
    StepDraft(Setup& setup, Launch& step, const Signature& kernel, const std::vector<FunctionSketch>& sketches,
              const Strings& counters);

    bool lacks(std::size_t parameter) const;
    /// The number, expression or buffer that an input is given.
    std::string termOf(std::size_t input) const;
    /// Whether an input's value is this step's to choose.
    bool isOpen(std::size_t input) const;
    void choose(std::size_t input, const std::string& term);
    /// The constant that an input is given, which is made for an open field; empty if it has none.
    std::string constantOf(std::size_t input);
    Strings sizesAmong(const Inputs& scalars) const;

    bool isKnown(const std::string& name) const;
    /// Adds a constant whose value is this step's to choose, unless the name is known.
    void addConstant(const std::string& name, const std::string& value);
    /// `name`, or one like it that is no parameter, define or counter. It may be a constant.
    std::string freeName(std::string name) const;
    /// Changes a constant if its value is this step's to choose.
    void setConstant(const std::string& name, const std::string& value);
    /// Leaves a constant as it is from now on.
    void settle(const std::string& name) { std::erase(m_openConstants, name); }
    /// A define that has this value, so that the guess follows it, or else the number.
    std::string termFor(double number) const;

    /// Gives a buffer the fields of one struct.
    void addSettingsBuffer(std::size_t parameter, Strings values);
    /// The guessed starting values of a buffer that is read.
    Data dataFor(std::size_t index) const;
    /// The local size, or what the kernel requires; empty for the driver's choice.
    Strings group() const;

    TracedLaunch traced(TracedItems items = TracedItems::Edges) const { return tracedWith(setup.constants, items); }
    TracedLaunch tracedWith(const std::vector<Setting>& constants, TracedItems items) const;
    /// The user is waiting, so a search gives up after so much tracing.
    void beginSearch() { m_searchEnd = m_stepsTraced + 1500000; }
    bool hasTimeToSearch() const { return m_stepsTraced < m_searchEnd; }

    Setup& setup;
    Launch& step;
    const Signature& kernel;
    std::vector<KernelInput> inputs;

    Strings sizes;       ///< Constants that count elements.
    Strings scaledSizes; ///< Those that are `side`, rounded up to whole groups.
    double side = 16;
    std::vector<GuessedAxis> axes;                     ///< Empty if the user gave the global size.
    std::map<std::size_t, GroupMultiple> groupScalars; ///< By input.
    GuessedData data;

private:
    /// The terms of a vector or struct, if they are guessed.
    Strings* guessedFieldsOf(std::size_t parameter) const;
    Strings fieldsOf(std::size_t parameter) const;
    ArgumentValues valuesOf(std::size_t index, const TracedLaunch& traced) const;

    const std::vector<FunctionSketch>& m_sketches;
    const Strings& m_counters;
    Strings m_openConstants;
    Inputs m_settingsBuffers;
    mutable long m_stepsTraced = 0;
    long m_searchEnd = 0;
};

inline std::string wholeTerm(double value) {
    return fmt::format("{:.0f}", value);
}

/// In brackets, unless it is a name or a count.
std::string bracketed(const std::string& term);
std::string productTerm(const Strings& terms);

} // namespace kp
