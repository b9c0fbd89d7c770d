#include "runner/checking/shadows.h"

#include "base/lists.h"
#include "base/process.h"

namespace kp {

std::uint64_t elementSizeOf(const Storage& storage) {
    return storage.format ? 1 : storage.type.size;
}

Shadows::Shadows(const Device& device, const ProbedProgram& program, const Plan& plan, const ProbeSettings& settings,
                 Extent extent)
    : m_device(device), m_cellBytes(settings.globalWords() * sizeof(uint)), m_shadows(plan.buffers.size()) {
    forEachStep(plan.steps, [&](const StepPlan& step) {
        for (std::size_t index = 0; step.launch() && index < step.launch()->arguments.size(); ++index) {
            const ArgumentPlan& argument = step.launch()->arguments[index];
            const auto* buffer = std::get_if<ArgumentPlan::Buffer>(&argument.value);
            const std::uint64_t grain = findNamed(program.kernels, step.launch()->kernel)->grains.at(index);
            for (const std::size_t partner : buffer ? plan.swapGroupOf(buffer->index) : std::vector<std::size_t>()) {
                Shadow& shadow = m_shadows[partner];
                shadow.grain = shadow.grain == 0 ? grain : std::min(shadow.grain, grain);
                shadow.isWritten |= argument.parameter.isWritten || extent == Extent::AllBuffers;
            }
        }
    });

    const std::uint64_t held =
        device.usesHostMemory ? std::min(device.info.globalMemory * 4, availableMemory()) : device.info.globalMemory;
    std::uint64_t room = held / 8 * 7 - std::min(held / 8 * 7, plan.byteSize());
    for (std::size_t index = 0; index < m_shadows.size(); ++index) {
        Shadow& shadow = m_shadows[index];
        const BufferPlan& buffer = plan.buffers[index];
        shadow.memory = index;
        shadow.lacksInit = buffer.lacksInit;
        if (extent == Extent::None || shadow.grain == 0 || !(shadow.isWritten || shadow.lacksInit))
            continue;
        shadow.cells = cellsIn(buffer.storage.count() * elementSizeOf(buffer.storage), shadow.grain);
        const std::uint64_t markBytes = shadow.cellsAt() * sizeof(uint);
        const std::uint64_t bytes = markBytes + (shadow.isWritten ? shadow.cells * m_cellBytes : 0);
        shadow.lacksRoom = bytes > std::min(room, device.info.largestBuffer);
        if (shadow.lacksRoom)
            continue;
        room -= bytes;
        shadow.buffer = cl::Buffer(device.context, CL_MEM_READ_WRITE, bytes);
        device.queue.enqueueFillBuffer(shadow.buffer, uint{}, 0, markBytes);
    }
}

void Shadows::clearCells(std::size_t buffer) const {
    const Shadow& shadow = m_shadows[buffer];
    m_device.queue.enqueueFillBuffer(shadow.buffer, uint{}, shadow.cellsAt() * sizeof(uint),
                                     shadow.cells * m_cellBytes);
}

std::vector<bool> Shadows::writtenElements(std::size_t buffer, const Storage& storage) const {
    const Shadow& shadow = m_shadows[buffer];
    if (!shadow.buffer())
        return {};
    std::vector<std::uint8_t> marks(shadow.cells);
    m_device.queue.enqueueReadBuffer(shadow.buffer, CL_TRUE, 0, marks.size(), marks.data());
    std::vector<bool> written(storage.count(), true);
    const std::uint64_t size = elementSizeOf(storage);
    for (auto unset = std::ranges::find(marks, 0); unset != marks.end(); unset = std::find(unset, marks.end(), 0)) {
        const auto set = std::find(unset, marks.end(), 1);
        const std::uint64_t end = std::min<std::uint64_t>((set - marks.begin()) * shadow.grain / size, written.size());
        for (std::uint64_t element = cellsIn((unset - marks.begin()) * shadow.grain, size); element < end; ++element)
            written[element] = false;
        unset = set;
    }
    return written;
}

} // namespace kp
