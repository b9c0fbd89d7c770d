#include "protocol/running.h"

#include "protocol/timing.h"

namespace kp {

double RunResult::kernelMilliseconds() const {
    double total = 0;
    for (const StepTime& step : steps)
        total += step.milliseconds;
    return total;
}

bool RunResult::usesHostClock() const {
    // The host's time cannot judge a single run: it may include the driver's compiling.
    return std::ranges::any_of(steps, [](const StepTime& step) {
        return step.milliseconds < quickestLaunchMilliseconds * static_cast<double>(step.launches);
    });
}

} // namespace kp
