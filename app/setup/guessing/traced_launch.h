#pragma once

#include "data/expressions/expression.h"
#include "setup/tracing/trace.h"

namespace kp {

/// Keeps an inferred setup small enough to be checked at once.
inline constexpr double maxGuessedItems = 1 << 16;

/// A launch as a setup describes it, and what tracing it shows.
struct TracedLaunch {
    Scope scope;
    LaunchValues launch;
    Trace trace;

    /// NaN if the term has an error.
    double valueOf(const std::string& term) const;
    double productOf(const Strings& terms) const;

    /// How many times too much work or memory it takes; at most 1 if it is small enough.
    double oversize() const;
    /// How much is wrong that other sizes or scalars might put right; 0 if nothing is.
    double trouble() const;
};

} // namespace kp
