#pragma once

#include "setup/project.h"
#include "workers/analyser_client.h"
#include "workers/device_link.h"

namespace kp {

/// Clang's view of a project, as `device` would compile it; without one, as a capable 64-bit device would.
/// `source` gains the headers that only Clang could find.
std::shared_ptr<const Analysis> analyseProject(AnalyserClient& analyser, const Project& project, ProgramSource& source,
                                               DeviceLink* device, bool withSketches, Timeout timeout,
                                               const std::stop_token& stop = {});

/// For Complete, FindSymbol and Instrument. An empty file in `where` means the source itself.
SourcePoint pointIn(ProgramSource source, const DeviceLink* device, Location where);

/// Both compilers' diagnostics in the order of the text, each said once. Where both speak of one place, Clang's is
/// kept, since it has a range and fixes, with the graver of the two severities.
Messages mergeDiagnostics(const Messages& clang, const Messages& driver);

/// Gives each error about an undefined name that looks like a macro the fix of defining it.
void offerDefines(Messages& diagnostics);

} // namespace kp
