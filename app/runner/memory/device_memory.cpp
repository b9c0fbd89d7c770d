#include "runner/memory/device_memory.h"

#include "base/lists.h"
#include "base/process.h"

namespace kp {

cl_mem_flags kernelAccessOf(const Storage& storage) {
    if (contains(storage.flags, MemoryFlag::ReadOnly))
        return CL_MEM_READ_ONLY;
    return contains(storage.flags, MemoryFlag::WriteOnly) ? CL_MEM_WRITE_ONLY : CL_MEM_READ_WRITE;
}

void checkCapacity(const Device& device, const std::vector<BufferPlan>& buffers, std::uint64_t held) {
    std::uint64_t total = 0;
    std::uint64_t onHost = 0;
    for (const BufferPlan& buffer : buffers) {
        const std::uint64_t size = buffer.storage.byteSize();
        if (size > device.info.largestBuffer)
            throw Failure(Status::Unsupported,
                          fmt::format("Buffer {} needs {} of memory, but the largest that this device allows is {}.",
                                      buffer.name, humanBytes(size), humanBytes(device.info.largestBuffer)),
                          buffer.where);
        if (buffer.storage.format && !device.info.target.images)
            fail(Status::Unsupported, "{} is an image, and this device has no images.", buffer.name);
        total += size;
        if (device.usesHostMemory || contains(buffer.storage.flags, MemoryFlag::UseHostPtr))
            onHost += size;
    }
    if (total > device.info.globalMemory)
        fail(Status::Unsupported, "Together the buffers need {} of memory, but the device has {}.", humanBytes(total),
             humanBytes(device.info.globalMemory));
    constexpr std::uint64_t negligible = 16 << 20;
    if (onHost > held + negligible && onHost - held > availableMemory())
        fail(Status::Unsupported, "Together the buffers need {} of this machine's memory, but only {} is free.",
             humanBytes(onHost), humanBytes(availableMemory() + held));
}

} // namespace kp
