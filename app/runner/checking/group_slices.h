#pragma once

#include "protocol/launch.h"

#include <array>

namespace kp {

/// A box of groups of one size, which is launched as if it were all there is.
struct GroupSlice {
    std::array<std::uint32_t, 4> firstGroup{};
    LaunchSizes sizes;
    std::uint64_t groups = 1;
};

/// The largest box of at most `most` groups that begins at the group with the linear number `first`, and holds the
/// groups that follow it.
GroupSlice sliceOf(const LaunchSizes& whole, const Sizes& groups, std::uint64_t first, std::uint64_t most);

} // namespace kp
