#include "protocol/plan.h"

#include <set>

namespace kp {

std::uint64_t Plan::byteSize() const {
    std::uint64_t total = 0;
    for (const BufferPlan& buffer : buffers)
        total += buffer.storage.byteSize();
    return total;
}

std::vector<std::size_t> Plan::swapGroupOf(std::size_t buffer) const {
    std::set<std::size_t> group{buffer};
    for (std::size_t known = 0; known < group.size();) {
        known = group.size();
        forEachStep(steps, [&](const StepPlan& step) {
            if (std::ranges::any_of(step.swap, [&](std::size_t swapped) { return group.contains(swapped); }))
                group.insert(step.swap.begin(), step.swap.end());
        });
    }
    return {group.begin(), group.end()};
}

const std::vector<StepPlan>& StepPlan::steps() const {
    static const std::vector<StepPlan> none;
    return launch() ? none : std::get<std::vector<StepPlan>>(body);
}

void forEachStep(const std::vector<StepPlan>& steps, const std::function<void(const StepPlan&)>& visit) {
    for (const StepPlan& step : steps) {
        visit(step);
        forEachStep(step.steps(), visit);
    }
}

} // namespace kp
