#pragma once

#include "setup/project.h"
#include "setup/trial.h"

#include <stop_token>

namespace kp {

/// For each axis of a space, the position of a value.
using Configuration = std::vector<std::size_t>;

/// What a tuning may vary.
struct SweepSpace {
    std::vector<Sweep> axes;
    std::optional<StepId> localStep; ///< If set, the axes are the sides of this step's local size.
    std::vector<Configuration> configurations;

    Strings valuesOf(const Configuration& configuration) const;
    Trial trialOf(const Configuration& configuration) const;
};

/// The configurations of [sweep] that meet its conditions. If `maySample`, a space too large to list gives a sample.
SweepSpace sweepOf(const Project& project, bool maySample, const std::stop_token& stop = {});

} // namespace kp
