#pragma once

#include "protocol/running.h"
#include "protocol/timing.h"

namespace kp {

/// Calls `runOnce` until the median is known within 1%, the budget ends, or the time to beat is out of reach.
Timing sampleRuns(const Measure& request, const std::function<RunResult()>& runOnce);

} // namespace kp
