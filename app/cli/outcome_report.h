#pragma once

#include "cli/options.h"
#include "cli/report.h"
#include "jobs/run/outcome.h"

namespace kp {

/// A number, or "nan", "inf" or "-inf".
Json jsonOf(Scalar scalar, const std::byte* value);

/// A run's status, messages, printf output and the first values of its buffers.
Report reportOf(const Outcome& outcome, const std::string& file, const std::string& device, bool asJson);

/// Prints the report of each file on each chosen device, and returns the exit code of the worst. `finish` is called
/// while the devices are still open.
int forEachFileAndDevice(
    const CommandOptions& options, const std::function<Report(const std::string&, DeviceLink&)>& work,
    const std::function<void()>& finish = [] {});

} // namespace kp
