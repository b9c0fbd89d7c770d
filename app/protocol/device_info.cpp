#include "protocol/device_info.h"

#include "base/lists.h"

namespace kp {

bool Target::has(std::string_view name) const {
    return contains(extensions, name) || contains(extensions, "all");
}

} // namespace kp
