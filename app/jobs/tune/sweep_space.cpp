#include "jobs/tune/sweep_space.h"

#include "base/lists.h"
#include "setup/constants.h"
#include "setup/program_source.h"

#include <random>
#include <set>

namespace kp {
namespace {

constexpr double mostListed = 100000;
constexpr std::size_t maxAxes = 32;

std::mt19937_64 fixedGenerator() {
    return std::mt19937_64(1); // The same sample each time, so that two tunings can be compared.
}

double sizeOf(const std::vector<Sweep>& axes) {
    double size = 1;
    for (const Sweep& axis : axes)
        size *= static_cast<double>(axis.values.size());
    return size;
}

std::vector<Configuration> allOf(const std::vector<Sweep>& axes) {
    std::vector<Configuration> all(static_cast<std::size_t>(sizeOf(axes)), Configuration(axes.size()));
    for (std::size_t index = 0; index < all.size(); ++index)
        for (std::size_t axis = axes.size(), rest = index; axis-- > 0; rest /= axes[axis].values.size())
            all[index][axis] = rest % axes[axis].values.size();
    return all;
}

std::vector<Configuration> sampleOf(const std::vector<Sweep>& axes) {
    std::mt19937_64 generator = fixedGenerator();
    std::set<Configuration> sample;
    for (int draw = 0; draw < static_cast<int>(mostListed); ++draw)
        sample.insert(mapped(axes, [&](const Sweep& axis) -> std::size_t { return generator() % axis.values.size(); }));
    return {sample.begin(), sample.end()};
}

bool containsWord(const std::string& text, const std::string& word) {
    return containsText(text, word) && replacedWord(text, word, "") != text;
}

void checkAxis(const Sweep& axis, const Project& project) {
    if (axis.values.empty())
        refuse("{} has no values.", axis.name);
    Strings known = namesOf(project.setup.defines);
    append(known, namesOf(project.setup.constants));
    if (contains(known, axis.name))
        return;
    const ProgramSource source = programSourceOf(project);
    const auto usesIt = [&](const SourceText& file) { return containsWord(file.text, axis.name); };
    if (!usesIt(source.main) && std::ranges::none_of(source.headers, usesIt))
        refuse("{} is neither a constant, a define, nor a name in the source.{}", axis.name,
               suggestion(axis.name, known));
}

/// The constants and defines that the conditions may depend on. Only they are worked out for each configuration.
Setup settingsBehind(const Setup& whole) {
    Strings texts = whole.sweepConditions;
    for (const Sweep& axis : whole.sweep)
        for (const std::string& value : axis.values)
            if (!Number::parse(value))
                texts.push_back(value);
    Setup needed;
    for (std::size_t next = 0; next < texts.size(); ++next)
        for (const auto list : {&Setup::constants, &Setup::defines})
            for (const Setting& setting : whole.*list)
                if (containsWord(texts[next], setting.name) && !findNamed(needed.*list, setting.name)) {
                    (needed.*list).push_back(setting);
                    texts.push_back(setting.value.text);
                }
    return needed;
}

void keepThoseThatMeetConditions(SweepSpace& space, const Setup& whole) {
    const auto subjectOf = [](const std::string& condition) { return "Sweep condition " + inQuotes(condition); };
    const auto conditions = mapped(whole.sweepConditions, [&](const std::string& text) {
        return std::pair(subjectOf(text), within(subjectOf(text), {}, [&] { return parseExpression(text); }));
    });
    Setup setup = settingsBehind(whole);
    for (const Sweep& axis : space.axes) // So that none is taken for a new define.
        if (findNamed(whole.constants, axis.name))
            put(setup.constants, axis.name, axis.values[0]);
    std::erase_if(space.configurations, [&](const Configuration& configuration) {
        space.apply(configuration, setup);
        const Scope scope = scopeOrPartOf(setup);
        return std::ranges::any_of(conditions, [&](const auto& condition) {
            return within(condition.first, {}, [&] { return !evaluate(resolve(condition.second, scope)).isTrue(); });
        });
    });
}

} // namespace

Strings SweepSpace::valuesOf(const Configuration& configuration) const {
    Strings values;
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        values.push_back(axes[axis].values.at(configuration.at(axis)));
    return values;
}

std::string SweepSpace::describe(const Configuration& configuration) const {
    Strings parts = valuesOf(configuration);
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        parts[axis] = axes[axis].name + " = " + parts[axis];
    return join(parts, ", ");
}

void SweepSpace::apply(const Configuration& configuration, Setup& setup) const {
    const Strings values = valuesOf(configuration);
    if (localStep) {
        stepAt(setup, *localStep).local = {values};
        return;
    }
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        if (!setValue(setup, axes[axis].name, values[axis]))
            put(setup.defines, axes[axis].name, values[axis]);
}

void SweepSpace::shuffle() {
    std::ranges::shuffle(configurations, fixedGenerator());
}

SweepSpace sweepOf(const Project& project, bool maySample) {
    SweepSpace space{project.setup.sweep};
    if (space.axes.size() > maxAxes)
        refuse("A sweep may vary {} names at most.", maxAxes);
    for (const Sweep& axis : space.axes)
        within("Sweep", project.locate(axis.origin), [&] { checkAxis(axis, project); });
    const bool isListed = sizeOf(space.axes) <= mostListed;
    if (!isListed && !maySample)
        refuse("The sweep has {:.0f} configurations, too many to try. Give it a time budget, which samples them.",
               sizeOf(space.axes));
    space.configurations = isListed ? allOf(space.axes) : sampleOf(space.axes);

    if (!project.setup.sweepConditions.empty())
        keepThoseThatMeetConditions(space, project.setup);
    if (space.configurations.empty())
        refuse("No configuration of the sweep meets its conditions.");
    return space;
}

SweepSpace localSizesFor(const Outcome& outcome, const DeviceInfo& device) {
    const std::vector<StepTime>& times = outcome.run->steps;
    if (times.empty())
        refuse("The setup launches nothing, so there is nothing to tune.");
    SweepSpace space{.localStep = std::ranges::max(times, {}, &StepTime::milliseconds).step};
    const LaunchPlan* launch = nullptr;
    forEachStep(outcome.plan->steps, [&](const StepPlan& step) {
        if (step.id == space.localStep)
            launch = &*step.launch;
    });
    if (!launch->requiredGroup.empty() || !std::ranges::all_of(launch->global, &Expression::isConstant))
        refuse("Kernel {} requires one local size, or its global size changes, so there are no local sizes to try. "
               "Add a sweep of the setup's defines or constants.",
               launch->kernel);
    for (std::size_t axis = 0; axis < launch->global.size(); ++axis) {
        const std::uint64_t global = launch->global[axis].value.asCount();
        Sweep& sides =
            space.axes.emplace_back(Sweep{launch->global.size() == 1 ? "local" : fmt::format("local_{}", "xyz"[axis])});
        for (std::uint64_t side = 1; side <= std::min(global, device.largestGroupSides.at(axis)); ++side)
            if (global % side == 0)
                sides.values.push_back(std::to_string(side));
    }
    space.configurations = sizeOf(space.axes) <= mostListed ? allOf(space.axes) : sampleOf(space.axes);
    std::erase_if(space.configurations, [&](const Configuration& configuration) {
        const auto number = [](const std::string& side) { return *parseCount(side); };
        return product(mapped(space.valuesOf(configuration), number)) > device.largestGroup;
    });
    return space;
}

} // namespace kp
