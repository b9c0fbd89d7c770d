#pragma once

#include "workers/catalogue.h"

// Without -cl-std a driver should compile OpenCL C 1.2, but PoCL compiles 3.0, and no query tells. Only a build does,
// so the answer is kept on disk for each version of a driver.

namespace kp {

std::optional<int> knownDefaultLanguage(const DeviceEntry& device);
int askDefaultLanguage(const DeviceEntry& device, Peer& runner, Timeout timeout, const std::stop_token& stop);

} // namespace kp
