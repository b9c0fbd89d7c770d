#include "protocol/check.h"

#include "base/lists.h"

namespace kp {

Sizes LaunchSizes::idOf(std::uint64_t position) const {
    Sizes id;
    for (std::size_t axis = 0; axis < global.size(); ++axis) {
        id.push_back(position % global[axis] + (offset.empty() ? 0 : offset[axis]));
        position /= global[axis];
    }
    return id;
}

Fix checkFix() {
    return {"Find the line with Check", Fix::Check{}};
}

std::string describeId(const Sizes& id) {
    const std::string list = join(mapped(id, [](std::uint64_t part) { return std::to_string(part); }), ", ");
    return id.size() > 1 ? "(" + list + ")" : list;
}

} // namespace kp
