#pragma once

#include "protocol/analysis.h"

namespace kp {

Instrumented instrument(const Instrument& request);

} // namespace kp
