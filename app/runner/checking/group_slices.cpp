#include "runner/checking/group_slices.h"

namespace kp {

GroupSlice sliceOf(const LaunchSizes& whole, const Sizes& groups, std::uint64_t first, std::uint64_t most) {
    GroupSlice slice;
    bool spansLowerAxes = true;
    for (std::size_t axis = 0; axis < groups.size(); ++axis) {
        const std::uint64_t start = first % groups[axis];
        const std::uint64_t fullGroups = whole.global[axis] / whole.local[axis];
        const bool isFull = start < fullGroups;
        const std::uint64_t count =
            spansLowerAxes && isFull ? std::clamp<std::uint64_t>(most / slice.groups, 1, fullGroups - start) : 1;
        spansLowerAxes &= count == groups[axis];
        first /= groups[axis];
        slice.firstGroup.at(axis) = static_cast<std::uint32_t>(start);
        slice.groups *= count;
        slice.sizes.local.push_back(isFull ? whole.local[axis] : whole.global[axis] % whole.local[axis]);
        slice.sizes.global.push_back(count * slice.sizes.local.back());
    }
    return slice;
}

} // namespace kp
