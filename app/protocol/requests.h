#pragma once

#include "protocol/analysis.h"
#include "protocol/building.h"
#include "protocol/check.h"
#include "protocol/generated_code.h"
#include "protocol/machine.h"
#include "protocol/reading.h"
#include "protocol/request_kinds.h"
#include "protocol/run_effects.h"
#include "protocol/running.h"
#include "protocol/surveying.h"
#include "protocol/timing.h"

// All requests, for the programs that receive them.

namespace kp {

using RunnerRequest = RunnerKinds::Value;
using AnalyserRequest = AnalyserKinds::Value;
using InstrumenterRequest = InstrumenterKinds::Value;

} // namespace kp
