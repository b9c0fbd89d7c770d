#pragma once

#include <cstdint>
#include <functional>
#include <thread>

namespace kp {

/// While it lives, watches how much this process grows. A limit set with the system would also count what drivers only
/// reserve, and leave the cause of the end to be guessed.
class MemoryCap {
public:
    /// Both functions are called on another thread. Growth while `isExcused` holds is not counted.
    MemoryCap(
        std::uint64_t bytes, std::function<void()> onExcess, std::function<bool()> isExcused = [] { return false; });

private:
    std::jthread m_watcher;
};

} // namespace kp
