#include "jobs/compare/timing_text.h"

#include "base/text.h"

#include <fmt/core.h>

namespace kp {
namespace {

/// Beyond this, the times are lopsided or fall into groups, and "±" would mislead.
bool isUnsteady(const Timing& timing) {
    return timing.spread() > 0.1;
}

std::string spreadText(const Timing& timing) {
    if (timing.samples.size() < 3)
        return {};
    if (isUnsteady(timing))
        return fmt::format(" (middle half {} to {})", humanTime(timing.quantile(0.25)),
                           humanTime(timing.quantile(0.75)));
    return fmt::format(" ± {:.1f}%", 100 * timing.spread());
}

} // namespace

std::string describe(const Timing& timing) {
    return humanTime(timing.median()) + spreadText(timing) + (timing.usesHostClock ? " (host clock)" : "");
}

std::string_view samplingEndOf(const Timing& timing) {
    return timing.end == Timing::End::Settled && isUnsteady(timing) ? "unsteady" : nameOf(timing.end);
}

std::string describeSampling(const Timing& timing) {
    const bool isKnown = timing.end == Timing::End::Settled && !isUnsteady(timing);
    return fmt::format("{}, {}{}", counted(timing.samples.size(), "sample"), isKnown ? "median " : "",
                       samplingEndOf(timing));
}

} // namespace kp
