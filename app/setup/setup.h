#pragma once

#include "data/pictures/picture_view.h"
#include "protocol/plan.h"

#include <map>

// A setup as the user wrote it. A "term" is the text of a number or an expression. What is `guessed` was inferred, and
// is inferred anew when the source changes.

namespace kp {

/// A place in the setup file. It takes no part in comparisons.
struct Origin {
    int line = 0;
    int column = 0;

    bool operator==(const Origin&) const { return true; }
};

struct Term {
    std::string text; ///< Empty if not given.
    Origin origin;

    bool given() const { return !text.empty(); }
    bool operator==(const Term&) const = default;
};

/// A constant or a define.
struct Setting {
    std::string name;
    Term value;
    bool guessed = false;

    bool operator==(const Setting&) const = default;
};

/// A shape or a launch size: one to three terms, or none if not given.
struct Extent {
    Strings terms;
    Origin origin;
    bool guessed = false;

    bool given() const { return !terms.empty(); }
    bool operator==(const Extent&) const = default;
};

struct CellKey {
    std::uint64_t element = 0;
    std::string field;

    auto operator<=>(const CellKey&) const = default; // NOLINT(modernize-use-nullptr): clang-tidy 14 misreads it
};

struct Data {
    enum class Kind { Zeros, Values, Fill, Random, Text, File, Buffer };

    Kind kind = Kind::Zeros;
    Strings terms;    ///< Values: all of them. Fill: one. Random: low and high.
    std::string text; ///< Text: itself. File: the path. Buffer: the name.
    std::string seed;
    FileChoices file;
    std::map<CellKey, std::string> edits;
    Origin origin;
    bool guessed = false;

    bool hasOwnSize() const { return kind == Kind::Values || kind == Kind::Text || kind == Kind::File; }
    bool operator==(const Data&) const = default;
};

/// The key of each kind in a setup file, in the order of Data::Kind. Zeros have none.
const Strings& dataKeys();

bool excludeEachOther(MemoryFlag a, MemoryFlag b);

struct Buffer {
    std::string name;
    Term type;
    Extent shape;
    std::vector<MemoryFlag> flags;
    Term format;
    Data init;
    Origin origin;

    bool isGuessed() const {
        return shape.guessed && init.guessed && !type.given() && !format.given() && flags.empty();
    }
    bool operator==(const Buffer&) const = default;
};

struct Expected {
    std::string name;
    Data data;
    std::string ulp;
    std::string rtol;
    std::string atol;

    bool operator==(const Expected&) const = default;
};

struct Argument {
    std::string name; ///< Empty if given by position.
    Strings terms;
    std::optional<Sampler> sampler;
    Origin origin;
    bool guessed = false;
    bool dormant = false; ///< Its parameter has left the source, and may come back.

    bool operator==(const Argument&) const = default;
};

StepId newStepId();

struct Launch {
    std::string kernel;
    Extent global;
    Extent local;
    Extent offset;
    std::vector<Argument> args;

    bool hasPositionalArgs() const { return !args.empty() && args.front().name.empty(); }
    bool operator==(const Launch&) const = default;
};

struct Step {
    using Loop = std::vector<Step>;

    std::variant<Loop, Launch> body;
    Term repeat;
    std::string counter;
    Term until;
    Strings swap;
    bool enabled = true;
    Origin origin;
    StepId id = newStepId(); ///< It takes no part in comparisons.

    /// One of the two is null.
    Launch* launch() { return std::get_if<Launch>(&body); }
    const Launch* launch() const { return std::get_if<Launch>(&body); }
    Loop* loop() { return std::get_if<Loop>(&body); }
    const Loop* loop() const { return std::get_if<Loop>(&body); }

    bool operator==(const Step& other) const;
};

struct Sweep {
    std::string name;
    Strings values;
    Origin origin;

    bool operator==(const Sweep&) const = default;
};

/// What gives a constant a slider.
struct ConstantRange {
    std::string name;
    Strings terms; ///< Low, high, and perhaps the step.

    bool operator==(const ConstantRange&) const = default;
};

/// The picture that the window shows first.
struct PictureSetup {
    std::string buffer;
    std::optional<PictureKind> kind;
    Strings fields;
    Strings scale;   ///< Low and high.
    Strings pointer; ///< The two constants that take the pointer's place.
    Strings camera;  ///< The constants that dragging and the wheel change: the middle's x and y, and the width.

    bool operator==(const PictureSetup&) const = default;
};

struct PlaySetup {
    Term passes; ///< In one frame.
    bool isEndless = false;

    bool operator==(const PlaySetup&) const = default;
};

struct Setup {
    std::string source;
    Term options;
    Strings include;
    std::vector<Setting> constants;
    std::vector<Setting> defines;
    std::vector<Buffer> buffers;
    std::vector<Step> steps;
    std::vector<Expected> expect;
    std::vector<Sweep> sweep;
    Strings sweepConditions;
    Term bytesMoved;
    Term flops;
    std::vector<ConstantRange> ranges;
    PictureSetup picture;
    PlaySetup play;

    bool operator==(const Setup&) const = default;
};

inline constexpr std::string_view nullArgument = "NULL";

/// All steps, parents first.
std::vector<Step*> allSteps(Setup& setup);
std::vector<const Step*> allSteps(const Setup& setup);
/// Refuses if the step is gone.
Step& stepAt(Setup& setup, StepId id);
const Step& stepAt(const Setup& setup, StepId id);

/// As allSteps() and stepAt(), for the steps that launch a kernel.
std::vector<Launch*> allLaunches(Setup& setup);
std::vector<const Launch*> allLaunches(const Setup& setup);
Launch& launchAt(Setup& setup, StepId id);
const Launch& launchAt(const Setup& setup, StepId id);

/// What the launch gives for parameter number `index`, by name or position; null if it leaves it out.
const Argument* findArgument(const Launch& launch, const Signature& kernel, std::size_t index);
/// As findArgument(), but a parameter that is left out takes its own name.
Argument argumentFor(const Launch& launch, const Signature& kernel, std::size_t index);
/// Turns a list of arguments into a table by name.
void nameArguments(Launch& launch, const Signature& kernel);

/// Visits every text that may name a constant or a buffer.
void forEachTerm(Setup& setup, const std::function<void(std::string&)>& visit);
bool mentions(Setup& setup, const std::string& name);
/// Renames a constant or a buffer, and every use of it. Parameters that took it by name keep it.
void rename(Setup& setup, const std::string& from, const std::string& to, const std::vector<Signature>& kernels);

} // namespace kp
