#include "jobs/tune/sweep_space.h"

#include "base/lists.h"
#include "jobs/trials/trial_names.h"
#include "jobs/tune/configuration_finder.h"
#include "setup/program_source.h"

namespace kp {
namespace {

void checkAxis(const Sweep& axis, const Project& project) {
    if (axis.values.empty())
        refuse("{} has no values.", axis.name);
    Strings known = namesOf(project.setup.defines);
    append(known, namesOf(project.setup.constants));
    if (!contains(known, axis.name) && !isNamedIn(programSourceOf(project), axis.name))
        refuse("{} is neither a constant, a define, nor a name in the source.{}", axis.name,
               suggestion(axis.name, known));
}

} // namespace

Strings SweepSpace::valuesOf(const Configuration& configuration) const {
    return mapped(trialOf(configuration).values, [](const Setting& setting) { return setting.value.text; });
}

Trial SweepSpace::trialOf(const Configuration& configuration) const {
    Trial trial{.localSizeOf = localStep};
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        trial.values.push_back({axes[axis].name, {axes[axis].values.at(configuration.at(axis))}});
    return trial;
}

SweepSpace sweepOf(const Project& project, bool maySample, const std::stop_token& stop) {
    const Setup& setup = project.setup;
    if (setup.sweep.size() > SweepConditions::mostAxes)
        refuse("A sweep may vary {} names at most.", SweepConditions::mostAxes);
    for (const Sweep& axis : setup.sweep)
        within("Sweep", project.locate(axis.origin), [&] { checkAxis(axis, project); });
    return {.axes = setup.sweep, .configurations = configurationsOf(setup, maySample, stop)};
}

} // namespace kp
