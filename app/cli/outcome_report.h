#pragma once

#include "cli/report.h"
#include "jobs/run/outcome.h"

namespace kp {

/// A number, or "nan", "inf" or "-inf".
Json jsonOf(Scalar scalar, const std::byte* value);

/// A run's status, messages, printf output and the first values of its buffers.
Report reportOf(const Outcome& outcome, const std::string& file, const std::string& device, bool asJson);

} // namespace kp
