#include "protocol/requests.h"

namespace kp {

double RunResult::kernelMilliseconds() const {
    double total = 0;
    for (const StepTime& step : steps)
        total += step.milliseconds;
    return total;
}

} // namespace kp
