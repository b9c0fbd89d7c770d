#include "workers/device_link.h"

#include "protocol/building.h"
#include "protocol/running.h"
#include "workers/default_language.h"
#include "workers/start_peer.h"

namespace kp {

DeviceLink::DeviceLink(DeviceEntry device, std::shared_ptr<Peer> runner)
    : m_device(std::move(device)), m_runner(runner ? opened(std::move(runner)) : nullptr),
      m_defaultLanguage(knownDefaultLanguage(m_device)) {}

std::shared_ptr<Peer> DeviceLink::opened(std::shared_ptr<Peer> runner) const {
    if (!runner)
        runner = startPeer(m_device.command, m_device.host);
    runner->send(m_device.address); // If this fails, so does every later request, for the same reason.
    return runner;
}

std::shared_ptr<Peer> DeviceLink::runner() {
    const std::lock_guard lock(m_mutex);
    if (!m_runner || !m_runner->isAlive()) {
        m_isWarm = m_spare && m_spare->isAlive();
        m_runner = m_isWarm ? m_spare : opened(nullptr);
        m_spare = nullptr;
    }
    return m_runner;
}

void DeviceLink::warmUp(const std::stop_token& stop) {
    const std::shared_ptr<Peer> present = runner();
    std::vector<std::shared_ptr<Peer>> cold;
    std::unique_lock lock(m_mutex);
    if (!std::exchange(m_isWarm, true))
        cold.push_back(present);
    // On another machine a spare would hold a login, or a scheduler's device, for nothing.
    if (m_keepsSpare && (!m_spare || !m_spare->isAlive()) && !m_device.host.isRemote())
        cold.push_back(m_spare = opened(nullptr));
    lock.unlock();
    for (const std::shared_ptr<Peer>& peer : cold)
        peer->send(WarmUp{}, stop);
}

void DeviceLink::makeRoomFor(std::uint64_t bufferBytes) {
    constexpr std::uint64_t heavy = 256 << 20;
    std::shared_ptr<Peer> dropped; // It ends after the lock is let go.
    const std::lock_guard lock(m_mutex);
    m_keepsSpare = bufferBytes <= heavy;
    if (!m_keepsSpare)
        dropped.swap(m_spare);
}

void DeviceLink::retire(const std::shared_ptr<Peer>& runner) {
    const std::lock_guard lock(m_mutex);
    if (m_runner == runner)
        m_runner = nullptr;
}

bool DeviceLink::hasRunner() const {
    const std::lock_guard lock(m_mutex);
    return m_runner && m_runner->isAlive();
}

void DeviceLink::freeBuffers() {
    std::unique_lock lock(m_mutex);
    const std::shared_ptr<Peer> present = m_runner;
    lock.unlock();
    if (present)
        present->send(LoadPlan{});
}

void DeviceLink::endRunner() {
    std::shared_ptr<Peer> dropped; // It ends after the lock is let go.
    const std::lock_guard lock(m_mutex);
    dropped.swap(m_runner);
    if (dropped)
        dropped->kill();
}

void DeviceLink::takeSpareFrom(DeviceLink& other) {
    const std::scoped_lock locks(m_mutex, other.m_mutex);
    if (other.m_spare && (!m_spare || !m_spare->isAlive()))
        m_spare = std::move(other.m_spare);
}

void DeviceLink::learnLanguage(const Strings& options, Timeout timeout, const std::stop_token& stop) {
    if (const std::lock_guard lock(m_mutex); m_defaultLanguage || languageChosenBy(options))
        return;
    const int language = askDefaultLanguage(m_device, *runner(), timeout, stop);
    const std::lock_guard lock(m_mutex);
    m_defaultLanguage = language;
}

Target DeviceLink::target() const {
    const std::lock_guard lock(m_mutex);
    Target target = m_device.info.target;
    target.defaultLanguage = m_defaultLanguage.value_or(target.defaultLanguage);
    return target;
}

Strings DeviceLink::driverMacros(const Strings& options) const {
    const std::lock_guard lock(m_mutex);
    const auto found = m_driverMacros.find(options);
    return found == m_driverMacros.end() ? Strings() : found->second;
}

void DeviceLink::setDriverMacros(const Strings& options, Strings macros) {
    const std::lock_guard lock(m_mutex);
    m_driverMacros[options] = std::move(macros);
}

} // namespace kp
