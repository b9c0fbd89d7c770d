#include "protocol/timing.h"

#include <algorithm>
#include <cmath>

namespace kp {
namespace {

constexpr std::size_t enoughSamples = 10;

} // namespace

double Timing::quantile(double share) const {
    const double position = share * static_cast<double>(samples.size() - 1);
    const auto below = static_cast<std::size_t>(position);
    return std::lerp(samples.at(below), samples[std::min(below + 1, samples.size() - 1)],
                     position - std::floor(position));
}

Estimate Timing::estimate() const {
    // The number of samples below the true median is binomial, whatever shape the times have.
    const double reach = std::min(0.5, 0.98 / std::sqrt(static_cast<double>(samples.size())));
    return {median(), quantile(0.5 - reach), quantile(0.5 + reach)};
}

double Timing::spread() const {
    return median() > 0 ? (quantile(0.75) - quantile(0.25)) / 2 / median() : 0;
}

bool Timing::isSettled() const {
    const auto [middle, low, high] = estimate();
    return samples.size() >= enoughSamples && std::max(middle - low, high - middle) <= 0.01 * middle;
}

bool Timing::isClearlySlowerThan(double milliseconds) const {
    // Disturbances only ever add time, so with few samples the quickest is the one to judge by.
    const std::size_t count = samples.size();
    if (count >= enoughSamples)
        return estimate().low > 1.03 * milliseconds;
    constexpr double longestStall = 20;
    return samples.front() > (count >= 4 ? 1.15 : 1.5) * milliseconds + (count == 1 ? longestStall : 0);
}

std::string_view nameOf(Timing::End end) {
    return end == Timing::End::Settled     ? "known within 1%"
           : end == Timing::End::OutOfTime ? "time ran out"
                                           : "clearly slower";
}

bool areEventTimesBelievable(double eventMilliseconds, double hostMilliseconds, double launches) {
    constexpr double slowestOverhead = 20;
    return eventMilliseconds >= quickestLaunchMilliseconds * launches &&
           eventMilliseconds <= 1.1 * hostMilliseconds + 0.002 &&
           hostMilliseconds <= 10 * eventMilliseconds + slowestOverhead * launches;
}

std::string_view nameOf(Change change) {
    return change == Change::Faster ? "faster" : change == Change::Slower ? "slower" : "within noise";
}

Change changeFrom(const Estimate& baseline, const Estimate& now) {
    // Clocks and temperatures drift between two measurements by more than either one shows.
    constexpr double drift = 1.02;
    return now.high * drift < baseline.low   ? Change::Faster
           : now.low > baseline.high * drift ? Change::Slower
                                             : Change::WithinNoise;
}

} // namespace kp
