#pragma once

#include "jobs/run/inspect.h"
#include "setup/trial.h"

// Whether a trial's values can make any difference. In each of these, `project` has the values already, and `source`
// is made from it.

namespace kp {

/// Whether the name stands in the source or a header, outside comments.
bool isNamedIn(const ProgramSource& source, const std::string& name);

/// A warning for each of the trial's names that neither the setup nor the source uses.
Messages unusedNamesOf(const Trial& trial, const Project& project, const ProgramSource& source);

/// A name whose value never reaches the kernel, because the source or a header #defines it itself.
struct OverriddenName {
    std::string name;
    std::string ownValue;
    Failure refusal; ///< At the line of the #define.
};

/// Asks Clang which #defines count, and only if the text has one for a name of the trial.
std::vector<OverriddenName> overriddenNamesOf(const Trial& trial, const Project& project, const ProgramSource& source,
                                              AnalyserClient& analyser, const DeviceLink& device, Timeout timeout,
                                              const std::stop_token& stop);

/// Refuses a name that the source gives another value than the trial does, and returns unusedNamesOf().
Messages checkGivenValues(const Trial& trial, const Project& project, const ProgramSource& source,
                          AnalyserClient& analyser, const DeviceLink& device, Timeout timeout,
                          const std::stop_token& stop);

} // namespace kp
