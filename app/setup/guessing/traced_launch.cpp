#include "setup/guessing/traced_launch.h"

#include "base/failure.h"

namespace kp {
namespace {

constexpr double maxWork = 4e6;
constexpr double maxBufferBytes = 1 << 20;
constexpr double maxLocalBytes = 1 << 14;

/// The dimensions in which work-items store where their neighbours in another do.
double overlapsIn(const Reach& reach, const LaunchValues& launch) {
    const PerAxis& extents = reach.isLocal ? launch.local : launch.global;
    const bool moves = std::ranges::any_of(reach.slopes, [](double slope) { return slope > 0; });
    double overlaps = 0;
    for (std::size_t axis = 0; axis < 3 && reach.isStored; ++axis) {
        const double slope = reach.slopes[axis];
        // One cell for all work-items is the kernel's own doing, and for Check to find.
        const bool shouldMove = reach.isLocal ? moves : reach.strides.any() && launch.groupItems() == 1;
        overlaps += slope == 0 && extents[axis] > 1 && shouldMove;
        for (std::size_t other = 0; other < 3; ++other) {
            const bool isCoarser = std::pair(reach.slopes[other], other) > std::pair(slope, axis);
            overlaps += slope > 0 && isCoarser && extents[other] > 1 && reach.slopes[other] < slope * extents[axis];
        }
    }
    return overlaps;
}

double troubleWith(const Reach& reach, const LaunchValues& launch) {
    return 10 * (reach.overruns || reach.belowStart || reach.dataGoesBelowStart) + 4 * overlapsIn(reach, launch) +
           3 * reach.readsUnwritten();
}

} // namespace

double TracedLaunch::valueOf(const std::string& term) const {
    try {
        return evaluate(term, scope).real();
    } catch (const Failure&) {
        return NAN;
    }
}

double TracedLaunch::productOf(const Strings& terms) const {
    double product = 1;
    for (const std::string& term : terms)
        product *= valueOf(term);
    return product;
}

double TracedLaunch::oversize() const {
    double most = std::max(trace.work / maxWork, launch.items() / maxGuessedItems);
    for (const Reach& reach : trace.reaches)
        most = std::max(most, reach.bytes / (reach.isLocal ? maxLocalBytes : maxBufferBytes));
    return most;
}

double TracedLaunch::trouble() const {
    double total = 4 * static_cast<double>(trace.divisionsByZero) + 40 * !trace.writes;
    for (std::size_t axis = 0; axis < 3; ++axis)
        total += 1000 * (std::fmod(launch.global[axis], launch.local[axis]) != 0);
    for (const Reach& reach : trace.reaches)
        total += troubleWith(reach, launch);
    for (const auto& [number, reach] : trace.arrays)
        total += troubleWith(reach, launch);
    return total + std::clamp(std::floor(std::log2(oversize())), 0.0, 30.0);
}

} // namespace kp
