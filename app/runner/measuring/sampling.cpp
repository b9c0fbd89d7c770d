#include "runner/measuring/sampling.h"

#include "base/stopwatch.h"

namespace kp {
namespace {

constexpr std::size_t fewestSamples = 3;
constexpr std::size_t mostSamples = 20000;
/// A burst of quick samples can agree with each other and still fall within one passing disturbance.
constexpr double shortestMilliseconds = 20;

void addSample(Timing& timing, double milliseconds) {
    timing.samples.insert(std::ranges::upper_bound(timing.samples, milliseconds), milliseconds);
}

} // namespace

Timing sampleRuns(const Measure& request, const std::function<RunResult()>& runOnce) {
    Timing byEvents;
    Timing byHost{.usesHostClock = true};
    const Stopwatch stopwatch;
    while (true) {
        const RunResult run = runOnce();
        if (!run.faults.empty())
            throw Failure(Status::Fault, "While it was being timed: " + run.faults.front().text);
        addSample(byEvents, run.kernelMilliseconds());
        addSample(byHost, run.hostMilliseconds);
        double launches = 0;
        for (const StepTime& step : run.steps)
            launches += static_cast<double>(step.launches);

        Timing& timing = areEventTimesBelievable(byEvents.median(), byHost.median(), launches) ? byEvents : byHost;
        const std::size_t count = timing.samples.size();
        const double elapsed = stopwatch.milliseconds();
        const bool isLate = count >= mostSamples || (count >= fewestSamples && elapsed >= request.budgetMilliseconds);
        if (request.toBeat && timing.isClearlySlowerThan(*request.toBeat))
            timing.end = Timing::End::ClearlySlower;
        else if (timing.isSettled() && (isLate || elapsed >= shortestMilliseconds))
            timing.end = Timing::End::Settled;
        else if (!isLate)
            continue;
        return timing;
    }
}

} // namespace kp
