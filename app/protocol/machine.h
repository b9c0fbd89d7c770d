#pragma once

#include "base/system.h"
#include "protocol/device_info.h"
#include "protocol/done.h"

namespace kp {

struct Driver {
    std::string name; ///< From its .icd file.
    std::string library;

    bool isSimulator() const;
};

/// Those that the ICD loader would load. Oclgrind does not register itself, and comes last if wanted.
std::vector<Driver> installedDrivers(bool withSimulator);

/// How many runners may usefully build at once on this machine.
std::size_t machineRunners();

// What a runner on another machine is asked first. These are requests rather than arguments, since a command such as
// ssh would hand arguments to a shell.

struct Machine {
    std::string name;
    std::size_t runners = 1;
    std::vector<Driver> drivers;
};

struct DescribeMachine {
    using Reply = Machine;
};

/// Before anything that loads a driver.
struct UseDriver {
    using Reply = Done;

    std::string library;
};

/// The bulk is the next piece of a data file. From then on, the runner reads its copy in place of `path`.
struct StoreFile {
    using Reply = Done;

    std::string path;
    bool isFirstPiece = true;
};

struct ListPlatforms {
    using Reply = std::vector<PlatformInfo>;
};

/// Once for each runner, before any request that needs a device.
struct OpenDevice {
    using Reply = Done;

    std::size_t platform = 0;
    std::size_t device = 0;
};

} // namespace kp
