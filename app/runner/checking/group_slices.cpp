#include "runner/checking/group_slices.h"

namespace kp {

GroupSlice sliceOf(const LaunchSizes& whole, const Sizes& groups, std::uint64_t first, std::uint64_t most) {
    GroupSlice slice{.sizes = {.local = whole.local}};
    bool spansLowerAxes = true;
    for (std::size_t axis = 0; axis < groups.size(); ++axis) {
        const std::uint64_t start = first % groups[axis];
        const std::uint64_t count = spansLowerAxes ? std::clamp<std::uint64_t>(most / slice.groups, 1, groups[axis] - start) : 1;
        spansLowerAxes &= count == groups[axis];
        first /= groups[axis];
        slice.firstGroup.at(axis) = static_cast<std::uint32_t>(start);
        slice.groups *= count;
        slice.sizes.global.push_back(std::min(count * whole.local[axis], whole.global[axis] - start * whole.local[axis]));
    }
    return slice;
}

} // namespace kp
