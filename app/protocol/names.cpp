#include "protocol/device_info.h"
#include "protocol/plan.h"

#include <array>

namespace kp {

std::string_view nameOf(DeviceType type) {
    return std::array{"cpu", "gpu", "accelerator", "simulator", "other"}.at(static_cast<std::size_t>(type));
}

std::string_view nameOf(Space space) {
    return std::array{"global", "constant", "local", "private", "image", "sampler"}.at(static_cast<std::size_t>(space));
}

const Strings& memoryFlagNames() {
    static const Strings names{"READ_WRITE",    "WRITE_ONLY",      "READ_ONLY",      "USE_HOST_PTR",  "ALLOC_HOST_PTR",
                               "COPY_HOST_PTR", "HOST_WRITE_ONLY", "HOST_READ_ONLY", "HOST_NO_ACCESS"};
    return names;
}

const Strings& addressingNames() {
    static const Strings names{"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"};
    return names;
}

const Strings& filterNames() {
    static const Strings names{"NEAREST", "LINEAR"};
    return names;
}

} // namespace kp
