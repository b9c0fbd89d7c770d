#pragma once

#include "setup/project.h"
#include "workers/analyser_client.h"
#include "workers/device_link.h"

namespace kp {

/// Clang's view of a project, as `device` would compile it; without one, as a capable 64-bit device would.
/// `source` gains the headers that only Clang could find.
std::shared_ptr<const Analysis> analyseProject(AnalyserClient& analyser, const Project& project, ProgramSource& source,
                                               const DeviceLink* device, bool withSketches, Timeout timeout);

/// Gives each error about an undefined name that looks like a macro the fix of defining it.
void offerDefines(Messages& diagnostics);

} // namespace kp
