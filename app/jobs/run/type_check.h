#pragma once

#include "protocol/analysis.h"
#include "protocol/building.h"
#include "workers/device_link.h"

namespace kp {

/// Holds Clang's signatures of `kernels` against the driver's, and their typedefs and structs against a probe that the
/// driver compiles. Returns the first difference, in words; nothing if they agree.
std::optional<std::string> findDisagreement(Peer& runner, const DeviceEntry& device, const ProgramSource& source,
                                            const BuildResult& build, const Analysis& analysis, const Strings& kernels,
                                            Timeout timeout);

/// Options that give Clang the driver's values of the macros that the source tests.
Strings probeDriverMacros(Peer& runner, const ProgramSource& source, Timeout timeout);

} // namespace kp
