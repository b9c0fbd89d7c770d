#pragma once

#include "setup/guessing/tracer.h"
#include "setup/setup.h"

namespace kp {

/// Fills in the sizes, scalars and buffers that one step lacks. `counters` are those of the loops around it.
void guessStep(Setup& setup, Step& step, const Signature& kernel, const std::vector<FunctionSketch>& sketches,
               const Strings& counters);

/// A launch as the setup now describes it, and what tracing it shows.
struct TracedLaunch {
    Scope scope;
    TrialLaunch launch;
    Trace trace;

    /// NaN if the term has an error.
    double valueOf(const std::string& term) const;
    double productOf(const Strings& terms) const;
};

/// The simplest shape, in terms of `sizes` and the launch, that holds parameter `index` in two trials of different
/// sizes. It then stays right when the user changes a size.
Strings guessShape(const Signature& kernel, std::size_t index, const Step& step, const Strings& sizes,
                   const TracedLaunch& first, const TracedLaunch& second);

/// "roundup(n, 64)" is n, as far as a guarded kernel's buffers go.
std::string unrounded(const std::string& term);

/// A value that suits a scalar of this name, if the name says what it is for.
std::optional<std::string> usualValueOf(const std::string& name, Scalar scalar);

} // namespace kp
