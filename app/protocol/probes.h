#pragma once

#include "base/failure.h"
#include "protocol/device_info.h"
#include "protocol/signature.h"
#include "protocol/source.h"

namespace kp {

/// A place in the source that has a probe.
struct ProbeSite {
    enum class Kind {
        Read,
        Write,
        Atomic,
        Use, ///< Of a value that may be unset.
        Overflow,
        Division,
        Conversion,
        NarrowProduct,
        NaN,
        Sampler,
        Barrier,
        Copy,
        Wait,
        Collective,
        UnwaitedCopy,
    };

    Location where;
    Kind kind = Kind::Read;
    /// The variable, the type or the function that a finding names.
    std::string subject;
    std::uint64_t bound = 0; ///< An access's alignment, or the lanes of a value.
};

/// An array, or a variable whose address is taken.
struct ProbedVariable {
    std::string name; ///< Empty for a string.
    Space space = Space::Private;
    std::uint64_t elementSize = 1;
    Sizes shape;             ///< The last index first; empty if it is no array.
    std::uint64_t grain = 1; ///< No access splits so many bytes.

    std::uint64_t byteSize() const { return product(shape) * elementSize; }
};

struct ProbedKernel {
    std::string name;
    Sizes grains;                       ///< One for each parameter.
    std::vector<std::size_t> variables; ///< The local and global ones that it can reach.
};

/// Counts the loads, and the next counter the stores, of one line in one kind of memory.
struct TrafficCounter {
    Location where;
    bool isLocal = false;
};

struct Unchecked {
    Location where;
    std::string why;

    bool operator==(const Unchecked&) const = default;
};

inline constexpr std::string_view probedKernelPrefix = "kp_kernel_";

/// What the runtime must be made ready for.
struct ProbeTraits {
    std::size_t oddities = 0; ///< How many sites have a bit in each work-item.
    std::size_t hotCounters = 0;
    std::size_t knownObjects = 0; ///< 0 unless pointers come from memory or from numbers.
    bool castsPointers = false;
    bool fencesGlobal = false;
    bool hasCopies = false;
    bool hasSubGroupBarriers = false;
    bool hidesBarriers = false;    ///< In code without probes, so races cannot be judged.
    bool needsWholeLaunch = false; ///< Code without probes may ask for its ids.
};

/// A copy of a source with probes in it, and what its records mean. Each kernel takes more arguments: a shadow for each
/// parameter that takes a buffer in global memory or an image, then the record, the group's area and the first group.
struct ProbedProgram {
    std::string text; ///< It needs the runtime before it.
    Strings options;
    std::vector<ProbeSite> sites;
    std::size_t firstVariable = 0; ///< Objects with a lower id are the kernel's parameters.
    std::vector<ProbedVariable> variables;
    std::vector<ProbedKernel> kernels;
    std::vector<TrafficCounter> counters;
    std::vector<Unchecked> unchecked;
    ProbeTraits traits;
};

/// Asked of the instrumenter.
struct AddProbes {
    using Reply = ProbedProgram;

    ProgramSource source;
    Target target;
    Strings kernels; ///< Only these, and what they call, are in the copy.

    bool operator==(const AddProbes&) const = default;
};

} // namespace kp
