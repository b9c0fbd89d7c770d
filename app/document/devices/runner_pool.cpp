#include "document/devices/runner_pool.h"

#include "protocol/building.h"

namespace kp {

RunnerSlot& RunnerPool::take(const DeviceEntry& device) {
    const auto isFree = [&](const RunnerSlot& slot) { return !slot.isTaken && slot.link.device().isSameAs(device); };
    const auto free = std::ranges::find_if(m_slots, isFree);
    RunnerSlot& slot = free != m_slots.end() ? *free : m_slots.emplace_back(device, m_devices.takeRunner(device));
    slot.isTaken = true;
    favour(slot);
    return slot;
}

void RunnerPool::giveBack(RunnerSlot& slot) {
    const bool isSurplus = std::ranges::any_of(m_slots, [&](const RunnerSlot& other) {
        return !other.isTaken && &other != &slot && other.link.device().isSameAs(slot.link.device()) &&
               other.link.hasRunner();
    });
    slot.isTaken = false;
    slot.thread.post(0, {}, [&link = slot.link, isSurplus] { isSurplus ? link.endRunner() : link.freeBuffers(); });
    if (!isSurplus) // The warm one is taken first.
        m_slots.splice(m_slots.begin(), m_slots,
                       std::ranges::find_if(m_slots, [&](auto& each) { return &each == &slot; }));
}

void RunnerPool::favour(RunnerSlot& slot) {
    for (RunnerSlot& other : m_slots)
        if (&other != &slot && other.link.device().isSameAs(slot.link.device()))
            slot.link.takeSpareFrom(other.link);
}

} // namespace kp
