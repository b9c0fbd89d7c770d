#pragma once

#include "protocol/device_info.h"
#include "protocol/launch.h"

namespace kp {

struct LaunchLimits {
    Sizes requiredGroup;
    std::uint64_t largestGroup = 0;
    Sizes largestSides;
    int addressBits = 64;
    bool allowsUnevenGroups = false;
};

/// A group no larger than `sizes.local` that the device allows and that divides the launch.
Sizes fittingGroup(const LaunchSizes& sizes, const LaunchLimits& limits);

/// Refuses a launch that cannot work, with a fix for step number `step`. Drivers give one code for several of these
/// faults, and pass others silently.
void checkLaunch(const LaunchSizes& sizes, const LaunchLimits& limits, StepId step);

} // namespace kp
