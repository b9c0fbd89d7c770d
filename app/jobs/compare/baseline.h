#pragma once

#include "protocol/plan.h"
#include "protocol/timing.h"

#include <map>

namespace kp {

/// What was timed. A part that is empty is not known.
struct TimedWork {
    std::string source; ///< The file's name, without its folder.
    Strings kernels;
    std::map<std::string, std::string> buffers; ///< Each name's type and shape: "float[1024]".

    /// "blur, sharpen in edges.cl".
    std::string label() const;
};

TimedWork timedWorkOf(const Path& source, const Plan& plan);

/// Earlier times, to hold new ones against.
struct Baseline {
    TimedWork work;
    std::map<std::string, Estimate> times; ///< By device id.

    bool empty() const { return times.empty(); }
};

/// Refuses if the baseline is of another kernel, and warns of what else keeps the times from being comparable. Edits to
/// the kernel's text are what a baseline is for.
Messages checkBaseline(const Baseline& baseline, const TimedWork& now);

} // namespace kp
