#pragma once

#include "data/elements.h"
#include "runner/driver_error.h"

#include <array>
#include <atomic>
#include <mutex>

namespace kp {

/// Reads pieces of a GPU's buffers through host memory that stays mapped. A pass over a large buffer takes hundreds of
/// pieces, and to map each costs several times its transfer. Any thread may use it.
class PinnedReader {
public:
    static constexpr std::size_t largestPiece = 1 << 20;

    explicit PinnedReader(cl::CommandQueue queue) : m_queue(std::move(queue)) {}
    ~PinnedReader();

    /// `bytes` is no longer than largestPiece.
    void read(const cl::Buffer& buffer, Range bytes, std::byte* to);

private:
    cl::CommandQueue m_queue;
    std::once_flag m_mapping;
    cl::Buffer m_pinned;
    std::byte* m_slots = nullptr;
    std::array<std::mutex, 8> m_slotsInUse;
    std::atomic<std::size_t> m_reads = 0;
};

} // namespace kp
