#pragma once

#include "protocol/analysis.h"

namespace kp {

std::vector<Completion> completionsAt(const SourcePoint& point);

} // namespace kp
