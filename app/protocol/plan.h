#pragma once

#include "base/failure.h"
#include "data/files/data_file.h"
#include "data/fills/fills.h"
#include "data/matching.h"
#include "protocol/image_format.h"
#include "protocol/signature.h"

#include <variant>

namespace kp {

/// Where a buffer's values come from. It is enough to make them again, so no process has to keep a copy.
struct Recipe {
    struct Zeros {
        bool operator==(const Zeros&) const = default;
    };
    struct Listed {
        Bytes bytes;
        bool operator==(const Listed&) const = default;
    };
    struct Formula {
        Expression expression; ///< Its buffer slots are positions in Plan::buffers.
        bool operator==(const Formula&) const = default;
    };
    struct Random {
        Number low;
        Number high;
        std::uint64_t seed = 0;
        bool operator==(const Random&) const = default;
    };
    struct File {
        std::string path;
        std::string stamp;
        FileHints hints;
        bool operator==(const File&) const = default;
    };
    struct EndOfBuffer {
        std::size_t buffer = 0;
        bool operator==(const EndOfBuffer&) const = default;
    };

    std::variant<Zeros, Listed, Formula, Random, File, EndOfBuffer> base;
    std::vector<Patch> patches;

    bool operator==(const Recipe&) const = default;
};

enum class MemoryFlag {
    ReadWrite,
    WriteOnly,
    ReadOnly,
    UseHostPtr,
    AllocHostPtr,
    CopyHostPtr,
    HostWriteOnly,
    HostReadOnly,
    HostNoAccess,
};

/// In the order of MemoryFlag.
const Strings& memoryFlagNames();

/// What must stay the same for a buffer's memory to be used again.
struct Storage {
    Type type;
    Sizes shape;
    std::vector<MemoryFlag> flags;
    std::optional<ImageFormat> format;
    int imageDimensions = 0;

    std::uint64_t count() const { return product(shape); }
    std::uint64_t byteSize() const { return product({count(), type.size}); }
    bool operator==(const Storage&) const = default;
};

struct Expectation {
    Recipe recipe;
    Tolerance tolerance;
    Location where;
};

struct BufferPlan {
    std::string name;
    Storage storage;
    Recipe init;
    std::optional<Expectation> expect;
    bool isRead = false; ///< By the steps, as far as Clang can tell.
    bool isWritten = false;
    bool isText = false;
    bool lacksInit = false; ///< So only Kernelpad promises its zeros.
    Location where;

    Tolerance tolerance() const { return expect ? expect->tolerance : Tolerance(); }
};

enum class Addressing { None, ClampToEdge, Clamp, Repeat, MirroredRepeat };
enum class Filter { Nearest, Linear };

const Strings& addressingNames();
const Strings& filterNames();

struct Sampler {
    bool normalized = false;
    Addressing addressing = Addressing::ClampToEdge;
    Filter filter = Filter::Nearest;

    bool operator==(const Sampler&) const = default;
};

struct ArgumentPlan {
    struct Null {
        bool operator==(const Null&) const = default;
    };
    struct Buffer {
        std::size_t index = 0;
        bool operator==(const Buffer&) const = default;
    };
    struct Local {
        Expression count;
        bool operator==(const Local&) const = default;
    };
    struct Value {
        std::vector<Expression> fields;
        bool operator==(const Value&) const = default;
    };

    Parameter parameter;
    std::variant<Null, Buffer, Local, Value, Sampler> value;

    bool operator==(const ArgumentPlan&) const = default;
};

struct LaunchPlan {
    std::string kernel;
    std::vector<Expression> global;
    std::vector<Expression> local;
    std::vector<Expression> offset;
    std::vector<ArgumentPlan> arguments;
    Sizes requiredGroup;

    bool operator==(const LaunchPlan&) const = default;
};

/// A launch or a list of steps, done `repeat` times. In its expressions, variable n is the counter of the step that
/// encloses it at depth n, its own included.
struct StepPlan {
    StepId id{};
    Location where;
    std::variant<std::vector<StepPlan>, LaunchPlan> body;
    Expression repeat{.value = Number::whole(1)};
    std::optional<Expression> until;
    std::vector<std::size_t> swap; ///< Two buffers, or none.

    /// Null for a list of steps.
    const LaunchPlan* launch() const { return std::get_if<LaunchPlan>(&body); }
    /// None for a launch.
    const std::vector<StepPlan>& steps() const;

    bool operator==(const StepPlan&) const = default;
};

/// A setup resolved against the kernels' signatures: checked, typed and sized.
struct Plan {
    std::vector<BufferPlan> buffers;
    std::vector<StepPlan> steps;
    double bytesMoved = 0; ///< In one run, if the setup says; so is `flops`.
    double flops = 0;
    bool hasProgramVariables = false; ///< The program holds state of its own, which a run from init must not inherit.

    /// Of all buffers.
    std::uint64_t byteSize() const;
    /// The buffers among which swaps may pass this one's memory, itself included, in order.
    std::vector<std::size_t> swapGroupOf(std::size_t buffer) const;
};

void forEachStep(const std::vector<StepPlan>& steps, const std::function<void(const StepPlan&)>& visit);

} // namespace kp
