#include "runner/memory/pinned_reader.h"

namespace kp {

PinnedReader::~PinnedReader() {
    if (!m_slots)
        return;
    clEnqueueUnmapMemObject(m_queue(), m_pinned(), m_slots, 0, nullptr, nullptr);
    clFinish(m_queue());
}

void PinnedReader::read(const cl::Buffer& buffer, Range bytes, std::byte* to) {
    std::call_once(m_mapping, [this] {
        const std::size_t size = m_slotsInUse.size() * largestPiece;
        m_pinned = cl::Buffer(m_queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_ALLOC_HOST_PTR, size);
        m_slots =
            static_cast<std::byte*>(m_queue.enqueueMapBuffer(m_pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size));
    });
    const std::size_t slot = m_reads++ % m_slotsInUse.size();
    const std::lock_guard lock(m_slotsInUse[slot]);
    std::byte* through = m_slots + slot * largestPiece;
    m_queue.enqueueReadBuffer(buffer, CL_TRUE, bytes.first, bytes.count, through);
    std::memcpy(to, through, bytes.count);
}

} // namespace kp
