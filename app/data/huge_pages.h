#pragma once

#include <cstddef>
#include <cstdint>

#include <sys/mman.h>

namespace kp {

/// For memory that is about to be filled: page faults would otherwise take most of a large fill's time.
inline void preferHugePages(std::byte* memory, std::size_t size) {
    constexpr std::size_t hugePage = 2 << 20;
    const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(memory) % hugePage;
    if (size >= skipped + hugePage)
        madvise(memory + skipped, size - skipped, MADV_HUGEPAGE);
}

} // namespace kp
