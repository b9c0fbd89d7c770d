#pragma once

#include "data/type.h"

namespace kp {

struct LaunchSizes {
    Sizes global;
    Sizes local; ///< Empty leaves the choice to the driver.
    Sizes offset;

    /// The global id of the work-item at a linear position, x fastest.
    Sizes idOf(std::uint64_t position) const;
};

} // namespace kp
