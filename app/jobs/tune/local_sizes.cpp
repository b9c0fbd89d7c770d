#include "jobs/tune/local_sizes.h"

#include "base/lists.h"
#include "jobs/tune/configuration_finder.h"

namespace kp {

SweepSpace localSizesFor(const Outcome& outcome, const DeviceInfo& device) {
    const std::vector<StepTime>& times = outcome.run->steps;
    if (times.empty())
        refuse("The setup launches nothing, so there is nothing to tune.");
    const StepId slowest = std::ranges::max(times, {}, &StepTime::milliseconds).step;
    const LaunchPlan* launch = nullptr;
    forEachStep(outcome.plan->steps, [&](const StepPlan& step) {
        if (step.id == slowest)
            launch = step.launch();
    });
    if (!launch->requiredGroup.empty() || !std::ranges::all_of(launch->global, &Expression::isConstant))
        refuse("Kernel {} requires one local size, or its global size changes, so there are no local sizes to try. "
               "Add a sweep of the setup's defines or constants.",
               launch->kernel);

    Setup sides;
    for (std::size_t axis = 0; axis < launch->global.size(); ++axis) {
        const std::uint64_t global = launch->global[axis].value.asCount();
        Sweep divisors{launch->global.size() == 1 ? "local" : fmt::format("local_{}", "xyz"[axis])};
        for (std::uint64_t side = 1; side <= std::min(global, device.largestGroupSides.at(axis)); ++side)
            if (global % side == 0)
                divisors.values.push_back(std::to_string(side));
        sides.sweep.push_back(std::move(divisors));
    }
    sides.sweepConditions = {fmt::format("{} <= {}", join(namesOf(sides.sweep), " * "), device.largestGroup)};
    return {sides.sweep, slowest, configurationsOf(sides, true)};
}

} // namespace kp
