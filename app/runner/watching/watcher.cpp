#include "runner/watching/watcher.h"

#include "base/lists.h"

namespace kp {
namespace {

constexpr std::uint64_t maxBytes = 32 << 20;
constexpr std::uint64_t maxItems = 1 << 20;
constexpr std::uint64_t maxPasses = 4096;
constexpr std::uint64_t widestVector = 128;

RecordingHeader headerFor(std::uint64_t launched, std::size_t valueSize) {
    const std::uint64_t items = std::min({launched, maxItems, maxBytes / valueSize});
    const std::uint64_t countsEnd = sizeof(RecordingHeader) + items * sizeof(std::uint32_t);
    return {static_cast<std::uint32_t>(items),
            static_cast<std::uint32_t>(std::min(maxPasses, maxBytes / valueSize / items)),
            static_cast<std::uint32_t>((countsEnd / widestVector + 1) * widestVector)};
}

} // namespace

Watcher::Watcher(const Device& device, Recorder recorder)
    : m_device(device), m_recorder(std::move(recorder)), m_noRoom(bufferFor({.valuesOffset = widestVector})) {}

cl::Buffer Watcher::bufferFor(const RecordingHeader& header) const {
    Bytes start(header.valuesOffset + m_recorder.valueSize * header.items * header.passes);
    storeAs(header, start.data());
    return {m_device.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, start.size(), start.data()};
}

cl_int Watcher::launch(const ReadyLaunch& ready, cl::Event* event) {
    beforeLaunch(*ready.step.launch(), ready.sizes, ready.kernel);
    return enqueue(m_device, ready.kernel, ready.sizes, event);
}

void Watcher::beforeLaunch(const LaunchPlan& launch, const LaunchSizes& sizes, cl::Kernel& kernel) {
    if (!contains(m_recorder.kernels, launch.kernel))
        return;
    const bool isChosen = m_recording.launches++ == m_recorder.launch;
    if (isChosen) {
        m_room = bufferFor(headerFor(product(sizes.global), m_recorder.valueSize));
        m_recording.kernel = launch.kernel;
        m_recording.sizes = sizes;
    }
    kernel.setArg(static_cast<cl_uint>(launch.arguments.size()), isChosen ? m_room : m_noRoom);
}

Bytes Watcher::read(std::size_t offset, std::size_t size) const {
    Bytes bytes(size);
    if (size > 0)
        m_device.queue.enqueueReadBuffer(m_room, CL_TRUE, offset, size, bytes.data());
    return bytes;
}

Recording Watcher::recording() const {
    Recording recording = m_recording;
    if (!m_room())
        return recording;
    // A wild write may have damaged the buffer's header, so the sizes do not come from there.
    const RecordingHeader header = headerFor(product(recording.sizes.global), m_recorder.valueSize);
    recording.items = header.items;
    recording.visits = read(sizeof header, header.items * sizeof(std::uint32_t));
    for (std::size_t at = 0; at < recording.visits.size(); at += sizeof(std::uint32_t))
        recording.passes = std::max<std::uint64_t>(
            recording.passes, std::min(header.passes, loadAs<std::uint32_t>(&recording.visits[at])));
    recording.values = read(header.valuesOffset, recording.passes * header.items * m_recorder.valueSize);

    const auto filled = loadAs<RecordingHeader>(read(0, sizeof header).data());
    if (recording.sizes.local.empty() && !contains(filled.local, 0U))
        recording.sizes.local.assign(filled.local, filled.local + recording.sizes.global.size());
    return recording;
}

} // namespace kp
