#pragma once

#include "data/matching.h"

namespace kp {

/// Why right values could not tell a wrong result from a right one.
enum class Weakness {
    None,
    Zeros,
    NotFinite, ///< Most of those that differ from the start are NaN or infinite.
    AsStarted, ///< The start matches them, so doing nothing would pass.
    Uniform,   ///< All elements are alike, so one in the wrong place would pass.
};

struct Survey {
    bool isChanged = false; ///< Some value has other bits than it started with.
    Weakness weakness = Weakness::None;
};

/// Both have one layout and length. Values that show no weakness in a sample are not read further.
Survey surveyOf(const Elements& values, const Elements& start, const Tolerance& tolerance);

/// Equal only for equal bytes, padding included.
std::string fingerprintOf(const Elements& values);

} // namespace kp
