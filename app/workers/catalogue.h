#pragma once

#include "protocol/device_info.h"
#include "protocol/machine.h"
#include "workers/peer.h"

namespace kp {

/// A device, and the way to reach it.
struct DeviceEntry {
    std::string id; ///< Such as "pocl:0".
    std::string platform;
    DeviceInfo info;
    Strings command;
    OpenDevice address;
    Host host;

    /// Its name, and its machine if that is another.
    std::string label() const;
    bool isSameAs(const DeviceEntry& other) const { return id == other.id && command == other.command; }
};

struct DriverListing {
    /// What the problem lies with.
    enum class Culprit { Driver, Machine, HostCommand };

    Driver driver;
    std::vector<PlatformInfo> platforms;
    std::vector<DeviceEntry> devices;
    std::string problem; ///< Why there are no platforms, and what to do.
    /// The runner that made the list. Its driver is loaded, so the first device to be used takes it over.
    std::shared_ptr<Peer> runner;
    Host host;
    Culprit culprit = Culprit::Driver;
};

using Catalogue = std::vector<DriverListing>;

/// In a runner of its own, so that a broken driver hides no other.
DriverListing listDriver(const Driver& driver, const std::stop_token& stop = {});
Catalogue listDrivers(const std::vector<Driver>& drivers);
/// The drivers of the machine on which a shell command starts a runner. If it starts none, one listing says why.
/// `timeout` also holds for the start, and for the silence, of every later runner there.
Catalogue listHost(const std::string& command, bool withSimulator, const std::stop_token& stop = {},
                   Timeout timeout = {});
/// Keeps ids unique.
void addListings(Catalogue& catalogue, Catalogue more);

std::vector<DeviceEntry> devicesOf(const Catalogue& catalogue);
/// By id, part of a device's or platform's name, "gpu", "cpu" or "all". With no patterns: the first GPU, else the
/// first device. The simulator is chosen only by name.
std::vector<DeviceEntry> chooseDevices(const Catalogue& catalogue, const Strings& patterns);
/// The listing's runner, if no other device has taken it.
std::shared_ptr<Peer> takeRunner(Catalogue& catalogue, const DeviceEntry& device);

/// What to install; empty if there is a real device.
std::string adviceOnNoDevice(const Catalogue& catalogue);
std::string adviceOnEmpty(const PlatformInfo& platform);

/// This machine's devices, in runners that can reach neither files nor the network. Fails if there can be none.
Catalogue listConfined(bool withSimulator);

} // namespace kp
