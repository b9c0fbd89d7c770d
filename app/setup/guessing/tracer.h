#pragma once

#include "protocol/signature.h"
#include "protocol/sketch.h"

#include <array>
#include <bitset>
#include <cmath>
#include <set>

namespace kp {

/// A set of a kernel's parameters, by position.
using Parameters = std::bitset<128>;

struct TrialLaunch {
    std::array<double, 3> global{1, 1, 1};
    std::array<double, 3> local{1, 1, 1};
    std::array<double, 3> offset{};
    /// For each parameter: a scalar's value, or the greatest value that a buffer holds.
    std::vector<double> values;
};

/// How a kernel indexes one buffer.
struct Reach {
    double bytes = 0;
    bool belowStart = false;
    bool unknown = false;
    bool followsIds = false;
    bool followsData = false;
    Parameters strides; ///< Scalars that are multiplied into its indices.
};

/// The greatest value that an id is tested against.
struct IdBound {
    double value = 0;
    Parameters scalars;
};

/// What running a kernel's sketch for the work-items at the edges of a launch has shown.
struct Trace {
    std::vector<Reach> reaches; ///< One for each parameter.
    std::size_t dimensions = 1;
    bool usesGroups = false;
    bool arraysOverrun = false;
    std::array<IdBound, 3> bounds;
    std::array<std::set<double>, 3> groupFactors; ///< Constants that a group's id is multiplied by.
    Parameters indices;                           ///< Scalars and buffers whose values go into an index.
    Parameters strides;
    std::array<Parameters, 3> idFactors; ///< Scalars that each id is multiplied by.
    Parameters loopBounds;
    double work = 0; ///< Roughly, the operations of the whole launch.
};

Trace traceKernel(const Signature& kernel, const std::vector<FunctionSketch>& functions, const TrialLaunch& launch);

} // namespace kp
