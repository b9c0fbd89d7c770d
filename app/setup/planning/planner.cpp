#include "setup/planning/planner.h"

#include "base/lists.h"
#include "setup/constants.h"

namespace kp {

Plan makePlan(const Project& project, const Analysis& analysis, const FileInspector& inspect, Messages& messages) {
    Planning planning{project, analysis, inspect, messages, scopeOf(project)};
    // First, as a misspelt kernel would otherwise show as buffers that nothing uses.
    for (const Step* step : allSteps(project.setup))
        if (step->enabled && step->launch() && !findNamed(analysis.kernels, step->launch()->kernel))
            throw Failure(Status::Invalid,
                          fmt::format("The source has no kernel {}. It has {}.", inQuotes(step->launch()->kernel),
                                      analysis.kernels.empty() ? "none" : join(namesOf(analysis.kernels), ", ")),
                          project.locate(step->origin));
    if (project.setup.steps.empty())
        refuse("The source has no kernel. A kernel is a function that begins with 'kernel void'.");

    Plan plan{.buffers = planBuffers(planning), .hasProgramVariables = analysis.hasProgramVariables};
    plan.steps = planSteps(planning, plan.buffers);
    requireIndependentExpectations(plan);
    const auto work = [&](const Term& term) {
        return term.given() ? within("work", project.locate(term.origin),
                                     [&] { return evaluate(term.text, planning.scope).real(); })
                            : 0;
    };
    plan.bytesMoved = work(project.setup.bytesMoved);
    plan.flops = work(project.setup.flops);
    return plan;
}

std::size_t indexOfBuffer(const std::vector<BufferPlan>& buffers, const std::string& name) {
    const BufferPlan* buffer = findNamed(buffers, name);
    if (!buffer)
        refuse("There is no buffer {}.{}", inQuotes(name), suggestion(name, namesOf(buffers)));
    return static_cast<std::size_t>(buffer - buffers.data());
}

} // namespace kp
