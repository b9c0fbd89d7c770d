#include "protocol/plan.h"

namespace kp {

void forEachStep(const std::vector<StepPlan>& steps, const std::function<void(const StepPlan&)>& visit) {
    for (const StepPlan& step : steps) {
        visit(step);
        forEachStep(step.steps, visit);
    }
}

} // namespace kp
