#pragma once

#include "runner/device.h"

namespace kp {

/// What a kernel wrote into a buffer's guards.
struct Overrun {
    std::int64_t first = 0; ///< Indices of elements, negative before the start.
    std::int64_t last = 0;
    bool reachedEdge = false; ///< So it may have gone further.
};

/// A buffer or an image on the device.
class DeviceMemory : public Elements {
public:
    using Elements::Elements;

    virtual const cl::Memory& handle() const = 0;
    virtual void fill(const Elements& source) = 0;
    /// Finds writes before the start and past the end, and mends the guards.
    virtual std::vector<Overrun> checkGuards() { return {}; }
    /// The names that the report of a wild access gives it. No kernel may be running.
    virtual void setNames(const Strings& /*names*/) {}
};

/// `serial` makes this buffer's guards differ from the others'.
std::shared_ptr<DeviceMemory> allocateBuffer(const Device& device, const BufferPlan& plan, std::size_t serial);
std::shared_ptr<DeviceMemory> allocateImage(const Device& device, const Storage& storage);

/// The flags that say what kernels may do.
cl_mem_flags kernelAccessOf(const Storage& storage);

/// Refuses buffers that the device or the machine cannot hold. `held` bytes of them are allocated already.
void checkCapacity(const Device& device, const std::vector<BufferPlan>& buffers, std::uint64_t held);

} // namespace kp
