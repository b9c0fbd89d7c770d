#pragma once

#include "protocol/timing.h"

namespace kp {

/// "1.20 ms ± 0.4%", or for unsteady times "1.20 ms (middle half 1.10 ms to 25.0 ms)". Too few samples show no spread.
std::string describe(const Timing& timing);
/// Why the sampling ended: "known within 1%". Unsteady times are called that, however well their median is known.
std::string_view samplingEndOf(const Timing& timing);
/// "40 samples, median known within 1%".
std::string describeSampling(const Timing& timing);

} // namespace kp
