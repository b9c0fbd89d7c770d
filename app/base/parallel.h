#pragma once

#include <cstdint>
#include <functional>

namespace kp {

/// Calls `work` for each index below `count`, on all cores. If calls throw, the exception of the lowest index is
/// rethrown, so that errors do not depend on timing.
void parallelFor(std::uint64_t count, const std::function<void(std::uint64_t)>& work);

} // namespace kp
