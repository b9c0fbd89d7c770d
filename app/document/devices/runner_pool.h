#pragma once

#include "document/devices/device_list.h"
#include "workers/device_link.h"

namespace kp {

/// A runner with the thread that drives it. It holds the buffers of one source at a time.
struct RunnerSlot {
    RunnerSlot(const DeviceEntry& device, std::shared_ptr<Peer> runner) : link(device, std::move(runner)) {}

    DeviceLink link;
    bool isTaken = false;
    JobThread thread;
};

/// Lends runners to sources. One that comes back stays warm for the next, and the slots last as long as the pool.
class RunnerPool {
public:
    explicit RunnerPool(DeviceList& devices) : m_devices(devices) {}

    RunnerSlot& take(const DeviceEntry& device);
    /// Its buffers are freed.
    void giveBack(RunnerSlot& slot);
    /// A device has one spare runner, for after a Stop or a crash. It goes to the slot that is being worked in.
    void favour(RunnerSlot& slot);

private:
    DeviceList& m_devices;
    std::list<RunnerSlot> m_slots;
};

} // namespace kp
