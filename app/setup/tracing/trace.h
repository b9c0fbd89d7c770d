#pragma once

#include "setup/tracing/kernel_inputs.h"

#include <array>
#include <cmath>
#include <map>
#include <set>

namespace kp {

/// A number for each dimension of a launch.
using PerAxis = std::array<double, 3>;

/// What an argument holds, as far as tracing needs to know.
struct ArgumentValues {
    std::vector<double> fields; ///< Of a scalar, vector or struct, also one that a buffer holds alone.
    double least = 0;           ///< Of any other buffer's values.
    double greatest = 0;
    double step = 0; ///< If not 0, element i holds i times this.
};

struct LaunchValues {
    PerAxis global{1, 1, 1};
    PerAxis local{1, 1, 1};
    PerAxis offset{};
    std::vector<ArgumentValues> arguments;

    double items() const { return global[0] * global[1] * global[2]; }
    double groupItems() const { return local[0] * local[1] * local[2]; }
};

/// How a kernel indexes one buffer, image or array.
struct Reach {
    double bytes = 0;
    double bytesWritten = 0; ///< As far as it is written before it is read.
    PerAxis pixels{};        ///< The sides that an image needs.
    /// The bytes between what neighbouring work-items access, where that is known.
    PerAxis slopes{NAN, NAN, NAN};
    Inputs strides;   ///< Multiplied into its indices.
    Inputs underruns; ///< In the indices that fall below its start.
    bool belowStart = false;
    bool dataGoesBelowStart = false;
    bool unknown = false;
    bool followsIds = false;
    bool followsData = false;
    bool followsLaunchSize = false;
    bool isStored = false; ///< By other means than atomics.
    bool isCounted = false;
    bool isExchanged = false;

    // Of arrays.
    bool isLocal = false;
    bool overruns = false;

    bool readsUnwritten() const { return isLocal && bytes > bytesWritten; }
};

/// The greatest value that an id is held below.
struct IdBound {
    double value = 0;
    Inputs scalars;
    bool isProduct = false; ///< The id may run over all of `scalars` multiplied together.
    bool countsGroups = false;
};

/// What a kernel does with the ids of one dimension.
struct AxisUse {
    bool usesGlobalId = false; ///< Or the group's.
    bool usesLocalId = false;
    IdBound guard;                 ///< if (x < width)
    IdBound edge;                  ///< x == width - 1, or min(x, width - 1)
    Inputs factors;                ///< What the id is multiplied by,
    Inputs divisors;               ///< and divided by.
    std::set<double> groupFactors; ///< Constants that the group's id is multiplied by.
    Inputs groupScalars;           ///< And scalars.
};

/// The parts that a kernel's inputs play.
struct InputRoles {
    Inputs indices; ///< Their values go into an index.
    Inputs strides;
    Inputs loopBounds;
    Inputs upperBounds; ///< An id is held below just this value,
    Inputs lowerBounds; ///< or above it.
    Inputs totals;      ///< An index made of several ids is held below it.
    Inputs negated;
    Inputs exponents;
    Inputs thresholds; ///< Data is compared with them.
    Inputs divisors;
    Inputs conditions; ///< Buffers whose values are taken as true or false.
    Inputs spans;      ///< Buffers whose values both start and end a run of indices.
    Inputs targets;    ///< Buffers whose values say where a work-item stores.
};

/// What running a kernel's sketch for some of the work-items of a launch has shown.
struct Trace {
    std::vector<Reach> reaches;  ///< One for each parameter.
    std::map<int, Reach> arrays; ///< The kernel's own.
    std::array<AxisUse, 3> axes;
    InputRoles roles;
    std::size_t dimensions = 1;
    bool usesGroups = false;
    std::set<double> groupHints; ///< Lengths of local arrays, and constants that local ids meet.
    std::size_t divisionsByZero = 0;
    bool writes = false;
    double work = 0; ///< Roughly, the operations of the whole launch.
    long steps = 0;  ///< What tracing took.
};

} // namespace kp
