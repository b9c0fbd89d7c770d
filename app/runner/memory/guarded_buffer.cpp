#include "base/lists.h"
#include "runner/memory/device_memory.h"
#include "runner/memory/fenced_memory.h"

#include <mutex>

namespace kp {
namespace {

/// Maps and unmaps take turns, each to its end: PoCL 3.1 returns wild pointers when they overlap between threads.
class Mapping {
public:
    Mapping(const cl::CommandQueue& queue, const cl::Buffer& buffer, cl_map_flags flags, Range bytes)
        : m_queue(queue), m_buffer(buffer) {
        const std::lock_guard lock(turn);
        m_data = queue.enqueueMapBuffer(buffer, CL_TRUE, flags, bytes.first, bytes.count);
    }
    Mapping(const Mapping&) = delete;
    ~Mapping() {
        const std::lock_guard lock(turn);
        clEnqueueUnmapMemObject(m_queue(), m_buffer(), m_data, 0, nullptr, nullptr);
        clFinish(m_queue());
    }

    std::byte* data() const { return static_cast<std::byte*>(m_data); }

private:
    static inline std::mutex turn;

    const cl::CommandQueue& m_queue;
    const cl::Buffer& m_buffer;
    void* m_data;
};

/// Read as half, float or double, these bytes are modest finite numbers, which adding or scaling changes. They differ
/// from buffer to buffer, so copying one guard over another shows too.
Bytes guardPattern(Range bytes, std::size_t serial) {
    Bytes pattern(bytes.count);
    for (std::size_t k = 0; k < pattern.size(); ++k) {
        const bool highByte = (bytes.first + k) % 2 == 1;
        pattern[k] =
            static_cast<std::byte>(highByte ? 0x3E + (k / 16 + serial) % 4 : 0x80 + (k * 37 + serial * 59) % 127);
    }
    return pattern;
}

/// Kernels get a sub-buffer between two guards. The host goes through the whole buffer, so no flag can lock it out.
class GuardedBuffer final : public DeviceMemory {
public:
    GuardedBuffer(const Device& device, const BufferPlan& plan, std::size_t serial)
        : DeviceMemory(Layout(plan.storage.type), plan.storage.shape), m_queue(device.queue), m_pinned(device.pinned),
          m_serial(serial), m_mapsInPlace(device.info.type == DeviceType::Cpu) {
        const std::size_t guard =
            std::max<std::size_t>(4096, device.handle.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8);
        std::uint64_t total = (byteSize() + 3 * guard - 1) / guard * guard;
        if (total > device.info.largestBuffer)
            total = byteSize();
        else
            m_guards = {{0, guard}, {guard + byteSize(), total - guard - byteSize()}};
        m_origin = m_guards.empty() ? 0 : guard;

        const std::vector<MemoryFlag>& flags = plan.storage.flags;
        cl_mem_flags placement = contains(flags, MemoryFlag::AllocHostPtr) ? CL_MEM_ALLOC_HOST_PTR : 0;
        if (contains(flags, MemoryFlag::UseHostPtr) || (device.info.type == DeviceType::Cpu && placement == 0)) {
            m_host.emplace(total, FencedMemory::Label{plan.name, m_origin, layout().size(), count()});
            placement = CL_MEM_USE_HOST_PTR;
        }
        m_whole = cl::Buffer(device.context, CL_MEM_READ_WRITE | placement, total, m_host ? m_host->data() : nullptr);
        const cl_buffer_region region{m_origin, byteSize()};
        m_inner = m_whole.createSubBuffer(kernelAccessOf(plan.storage), CL_BUFFER_CREATE_TYPE_REGION, &region);
        for (const Range& bytes : m_guards)
            mend(bytes);
    }

    const cl::Memory& handle() const override {
        m_view.reset();
        return m_inner;
    }

    /// A pass over a large buffer maps it once: each map waits for a driver's thread to get one of the busy cores.
    const std::byte* peek(Range range) const override {
        const std::lock_guard lock(m_viewMutex);
        if (!m_view && m_mapsInPlace && bytesOf(range).count >= largePiece)
            m_view.emplace(m_queue, m_whole, CL_MAP_READ, bytesOf({0, count()}));
        return m_view ? m_view->data() + range.first * layout().size() : nullptr;
    }

    void copy(Range range, std::byte* to) const override {
        if (range.count == 0)
            return;
        if (const Range bytes = bytesOf(range);
            m_pinned && bytes.count >= largePiece && bytes.count <= PinnedReader::largestPiece)
            return m_pinned->read(m_whole, bytes, to);
        std::optional<Mapping> mapping;
        const std::byte* from = peek(range);
        if (!from)
            from = mapping.emplace(m_queue, m_whole, CL_MAP_READ, bytesOf(range)).data();
        std::memcpy(to, from, bytesOf(range).count);
    }

    void fill(const Elements& source) override {
        m_view.reset();
        // A device with memory of its own is filled in parts, to spare the host a full copy.
        const std::uint64_t part = m_host ? count() : std::max<std::uint64_t>(1, (64 << 20) / layout().size());
        for (const Range& range : cut({0, count()}, part))
            source.copyInParallel(range,
                                  Mapping(m_queue, m_whole, CL_MAP_WRITE_INVALIDATE_REGION, bytesOf(range)).data());
    }

    std::vector<Overrun> checkGuards() override {
        m_view.reset();
        std::vector<Overrun> found;
        for (const Range& bytes : m_guards) {
            const Bytes pattern = guardPattern(bytes, m_serial);
            Bytes now(bytes.count);
            m_queue.enqueueReadBuffer(m_whole, CL_TRUE, bytes.first, bytes.count, now.data());
            if (now == pattern)
                continue;
            const std::uint64_t first = bytes.first + (std::ranges::mismatch(now, pattern).in1 - now.begin());
            const std::uint64_t last =
                bytes.first + (now.rend() - std::mismatch(now.rbegin(), now.rend(), pattern.rbegin()).first) - 1;
            const std::uint64_t untouchedRim = bytes.first == 0 ? first : bytes.end() - last;
            found.push_back({elementAt(first), elementAt(last), !m_host && untouchedRim < bytes.count / 2});
            mend(bytes);
        }
        return found;
    }

    void setNames(const Strings& names) override {
        if (m_host)
            m_host->setName(join(names, " or "), names.size() > 1);
    }

private:
    static constexpr std::uint64_t largePiece = 64 << 10;

    Range bytesOf(Range elements) const {
        return {m_origin + elements.first * layout().size(), elements.count * layout().size()};
    }

    std::int64_t elementAt(std::uint64_t byte) const {
        const auto offset = static_cast<std::int64_t>(byte - m_origin);
        const auto size = static_cast<std::int64_t>(layout().size());
        return offset / size - (offset % size < 0);
    }

    void mend(Range bytes) const {
        m_queue.enqueueWriteBuffer(m_whole, CL_TRUE, bytes.first, bytes.count, guardPattern(bytes, m_serial).data());
    }

    cl::CommandQueue m_queue;
    std::shared_ptr<PinnedReader> m_pinned;
    std::size_t m_serial;
    bool m_mapsInPlace;
    std::size_t m_origin = 0;
    std::vector<Range> m_guards;
    std::optional<FencedMemory> m_host;
    cl::Buffer m_whole;
    cl::Buffer m_inner;
    mutable std::mutex m_viewMutex;
    mutable std::optional<Mapping> m_view; ///< Ended by all that may write, none of which runs beside a read.
};

} // namespace

std::shared_ptr<DeviceMemory> allocateBuffer(const Device& device, const BufferPlan& plan, std::size_t serial) {
    return std::make_shared<GuardedBuffer>(device, plan, serial);
}

} // namespace kp
