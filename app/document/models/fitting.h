#pragma once

#include "jobs/run/inspect.h"
#include "setup/follow_source.h"

namespace kp {

/// What Clang made of a source, and the setup after following it.
struct FittedSource {
    std::shared_ptr<const Analysis> analysis;
    LiveSetup live;
    Strings headers;
};

/// What to do with the setup of a text in which Clang sees errors.
enum class IfBroken { Leave, Fit };

/// Blocks. `device` may be null.
FittedSource fitSource(AnalyserClient& analyser, const Project& project, ProgramSource source, LiveSetup live,
                       DeviceLink* device, IfBroken ifBroken, const std::stop_token& stop);

} // namespace kp
