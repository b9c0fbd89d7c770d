#pragma once

#include "jobs/run/outcome.h"
#include "jobs/tune/sweep_space.h"

namespace kp {

/// The local sizes that fit the launch that took longest in this run.
SweepSpace localSizesFor(const Outcome& outcome, const DeviceInfo& device);

} // namespace kp
