#pragma once

namespace kp {

/// The reply to a request that has nothing to tell.
struct Done {};

} // namespace kp
