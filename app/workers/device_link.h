#pragma once

#include "workers/catalogue.h"

namespace kp {

/// The runner of one device, replaced whenever it dies. Any thread may use it.
class DeviceLink {
public:
    /// `runner`, if given, has the device's driver loaded and no device open.
    DeviceLink(DeviceEntry device, std::shared_ptr<Peer> runner);

    const DeviceEntry& device() const { return m_device; }
    /// A live runner with the device open. After a death it is a new one, with no plan loaded.
    std::shared_ptr<Peer> runner();
    /// Has the driver load its compiler now, and keeps a second runner as ready, for after a Stop or a crash.
    void warmUp(const std::stop_token& stop = {});
    /// Gives up the spare while the buffers are large: its driver holds hundreds of megabytes.
    void makeRoomFor(std::uint64_t bufferBytes);
    /// Gives later jobs another runner. This one lives on for those who still read its results.
    void retire(const std::shared_ptr<Peer>& runner);

    /// Asks the driver which language it compiles by default, unless that is remembered, or `options` choose one.
    /// The answer waits behind the runner's builds, so call this before sending one.
    void learnLanguage(const Strings& options, Timeout timeout, const std::stop_token& stop);
    /// The device's, with the default language as far as it is known. It never waits for the driver.
    Target target() const;

    /// The -D and -U options that have made Clang see the macros of this driver, under these build options.
    Strings driverMacros(const Strings& options) const;
    void setDriverMacros(const Strings& options, Strings macros);

private:
    std::shared_ptr<Peer> opened(std::shared_ptr<Peer> runner) const;

    const DeviceEntry m_device;
    mutable std::mutex m_mutex;
    std::shared_ptr<Peer> m_runner;
    std::shared_ptr<Peer> m_spare;
    std::optional<int> m_defaultLanguage;
    bool m_isWarm = false;
    bool m_keepsSpare = true;
    std::map<Strings, Strings> m_driverMacros;
};

} // namespace kp
