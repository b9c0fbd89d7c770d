#pragma once

#include "protocol/timing.h"
#include "workers/device_link.h"

namespace kp {

/// Measures them, which takes some seconds, and remembers them for this machine, device and driver version.
Peaks measurePeaks(const DeviceEntry& device, Peer& runner);
std::optional<Peaks> rememberedPeaks(const DeviceEntry& device);

} // namespace kp
