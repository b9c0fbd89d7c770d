#pragma once

#include "jobs/tune/sweep_conditions.h"

namespace kp {

/// Those of the setup's sweep that meet its conditions, the last axis changing fastest. Where they are too many or too
/// hard to find, it is a sample if `maySample`, the same each time, and otherwise a refusal. It is never empty.
std::vector<Configuration> configurationsOf(const Setup& setup, bool maySample, const std::stop_token& stop = {});

} // namespace kp
