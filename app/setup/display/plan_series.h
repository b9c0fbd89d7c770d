#pragma once

#include "protocol/plan.h"
#include "protocol/series.h"

namespace kp {

/// All that there is to show of a plan's buffers, in the table's order.
std::vector<Series> seriesOf(const Plan& plan);
std::string nameOf(Role role);
/// "sum result".
std::string nameOf(const Plan& plan, const Series& series);

} // namespace kp
