#pragma once

#include "jobs/run/outcome.h"
#include "setup/project.h"

namespace kp {

/// For each axis of a space, the position of a value.
using Configuration = std::vector<std::size_t>;

/// What a tuning may vary.
struct SweepSpace {
    std::vector<Sweep> axes;
    std::optional<StepId> localStep; ///< If set, the axes are the sides of this step's local size.
    std::vector<Configuration> configurations;

    Strings valuesOf(const Configuration& configuration) const;
    /// "TILE = 8, UNROLL = 2".
    std::string describe(const Configuration& configuration) const;
    void apply(const Configuration& configuration, Setup& setup) const;
    /// So that any first part of the configurations is a fair sample.
    void shuffle();
};

/// The configurations of [sweep] that meet its conditions. If `maySample`, a space too large to list gives a sample.
SweepSpace sweepOf(const Project& project, bool maySample);
/// The local sizes that fit the launch that took longest in this run.
SweepSpace localSizesFor(const Outcome& outcome, const DeviceInfo& device);

} // namespace kp
