#pragma once

#include "protocol/building.h"
#include "protocol/machine.h"
#include "protocol/reading.h"
#include "protocol/running.h"
#include "protocol/timing.h"
#include "runner/memory/pinned_reader.h"

namespace kp {

/// Shows the ICD loader this one driver, through a file in the working folder.
void useOnlyDriver(const std::string& library);
std::vector<PlatformInfo> listPlatforms();
/// Mali drops printf unless its context has somewhere to send it. Empty for other devices.
std::vector<cl_context_properties> contextPropertiesFor(const Target& target);

/// The one device that a runner serves.
struct Device {
    explicit Device(const OpenDevice& request);

    /// Changes with the device, the driver's version or its file, and with the variables that steer PoCL.
    std::string driverStamp() const;

    cl::Device handle;
    DeviceInfo info;
    cl::Context context;
    cl::CommandQueue queue;
    std::shared_ptr<PinnedReader> pinned; ///< Only for a GPU.
    bool allowsUnevenGroups;              ///< For programs built as OpenCL C 2.0 or later.
    bool isPocl;         ///< On the processor, where PoCL does half of its compiling at the first launch.
    bool usesHostMemory; ///< For its buffers, as an integrated GPU does too.
};

} // namespace kp
