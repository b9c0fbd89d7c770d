#pragma once

#include "workers/peer.h"

namespace kp {

struct Driver {
    std::string name; ///< From its .icd file.
    std::string library;
};

/// A device, and the way to reach it.
struct DeviceEntry {
    std::string id; ///< Such as "pocl:0".
    std::string platform;
    DeviceInfo info;
    Strings command;
    OpenDevice address;
};

struct DriverListing {
    Driver driver;
    std::vector<PlatformInfo> platforms;
    std::vector<DeviceEntry> devices;
    std::string problem; ///< Why there are no platforms, and what to do.
    /// The runner that made the list. Its driver is loaded, so the first device to be used takes it over.
    std::shared_ptr<Peer> runner;
};

using Catalogue = std::vector<DriverListing>;

/// Those that the ICD loader would load. Oclgrind does not register itself, and comes last if wanted.
std::vector<Driver> installedDrivers(bool withSimulator);
/// In a runner of its own, so that a broken driver hides no other.
DriverListing listDriver(const Driver& driver);
Catalogue listDrivers(const std::vector<Driver>& drivers);

std::vector<DeviceEntry> devicesOf(const Catalogue& catalogue);
/// By id, part of a device's or platform's name, "gpu", "cpu" or "all". With no patterns: the first GPU, else the
/// first device. The simulator is chosen only by name.
std::vector<DeviceEntry> chooseDevices(const Catalogue& catalogue, const Strings& patterns);
/// The listing's runner, if no other device has taken it.
std::shared_ptr<Peer> takeRunner(Catalogue& catalogue, const DeviceEntry& device);

/// What to install; empty if there is a real device.
std::string adviceOnNoDevice(const Catalogue& catalogue);
std::string adviceOnEmpty(const PlatformInfo& platform);

} // namespace kp
