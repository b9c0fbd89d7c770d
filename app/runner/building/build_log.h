#pragma once

#include "base/failure.h"
#include "protocol/source.h"

namespace kp {

/// Every driver has its own name for the source, which it gets as text. Empty for a file of the driver's own.
std::string userPathOf(std::string_view name, const ProgramSource& source);

/// The errors, warnings and notes in a driver's build log.
Messages parseBuildLog(std::string_view log, const ProgramSource& source);

} // namespace kp
