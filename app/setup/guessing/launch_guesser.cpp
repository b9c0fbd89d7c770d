#include "setup/guessing/step_guessing.h"

#include "base/lists.h"

#include <cmath>
#include <numeric>

namespace kp {
namespace {

/// Keeps an inferred setup small enough for a simulator.
constexpr double maxWork = 4e6;
constexpr double maxItems = 1 << 16;
constexpr double maxGroup = 1024;

} // namespace

Strings StepGuesser::sizesIn(const Parameters& scalars) const {
    Strings names;
    for (std::size_t index = 0; index < m_parameters.size(); ++index)
        if (scalars[index % scalars.size()] && contains(m_sizes, termOf(index)))
            names.push_back(termOf(index));
    return names;
}

std::string StepGuesser::newSize(std::string name) {
    while (findNamed(m_parameters, name) || findNamed(m_setup.defines, name) || contains(m_counters, name))
        name += "_items";
    addConstant(name, "16");
    m_sizes.push_back(name);
    return name;
}

void StepGuesser::addGlobalSize(const Trace& trace) {
    std::size_t dimensions = trace.dimensions;
    for (std::size_t axis = 0; axis < m_kernel.requiredGroup.size(); ++axis)
        dimensions = m_kernel.requiredGroup[axis] > 1 ? std::max(dimensions, axis + 1) : dimensions;
    dimensions = m_step.local.given() ? m_step.local.terms.size() : dimensions;
    Strings terms(dimensions);

    for (std::size_t axis = 0; axis < dimensions; ++axis) {
        const IdBound& bound = trace.bounds[axis];
        const Strings names = sizesIn(bound.scalars);
        if (!names.empty())
            terms[axis] = bound.value > 128 ? join(names, " * ") : names[0];
        else if (bound.value >= 8 && bound.scalars.none())
            terms[axis] = whole(std::min(std::ceil(bound.value),
                                         std::floor(std::pow(maxItems, 1.0 / static_cast<double>(dimensions)))));
        m_guarded[axis] = !terms[axis].empty();
    }
    // In y * width + x, what multiplies one id is the extent of another. What a loop runs over is the last resort.
    const auto offer = [&](std::size_t axis, const Parameters& scalars, bool mayRepeat) {
        for (const std::string& size : sizesIn(scalars))
            if (terms[axis].empty() && (mayRepeat || !contains(terms, size)))
                terms[axis] = size;
    };
    for (std::size_t axis = 0; axis < dimensions && dimensions > 1; ++axis)
        offer(axis, trace.idFactors[(axis + 1) % dimensions] & ~trace.idFactors[axis] & ~trace.loopBounds, false);
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
        offer(axis, ~trace.strides & ~trace.loopBounds, false);
        offer(axis, dimensions > 1 ? ~Parameters() : ~trace.strides, false);
        offer(axis, dimensions > 1 ? trace.strides : Parameters(), true);
        if (terms[axis].empty())
            terms[axis] = newSize(dimensions == 1 ? "n" : std::array{"width", "height", "depth"}[axis]);
    }
    m_step.global = {terms, {}, true};
}

void StepGuesser::followGlobalSize(const Trace& trace) {
    for (std::size_t axis = 0; axis < m_step.global.terms.size(); ++axis)
        if (const Strings names = sizesIn(trace.bounds[axis].scalars);
            names.size() == 1 && parseCount(m_step.global.terms[axis])) {
            setGuess(names[0], m_step.global.terms[axis]);
            std::erase(m_open, names[0]);
        }
}

void StepGuesser::chooseScale(std::size_t dimensions) {
    for (double side = dimensions == 1 ? 1024 : dimensions == 2 ? 64 : 16;; side /= dimensions == 1 ? 4 : 2) {
        for (const std::string& size : m_sizes)
            setGuess(size, whole(side));
        const Trace trace = trial().trace;
        if (side <= 16 || (trace.work <= maxWork &&
                           std::ranges::all_of(trace.reaches, [](auto& reach) { return reach.bytes <= 1 << 20; })))
            return;
    }
}

bool StepGuesser::fillsArrays(const Strings& sides) {
    const auto overruns = [&](const std::string& side) {
        m_step.local = {Strings(m_step.global.terms.size(), side), {}, true};
        return trial().trace.arraysOverrun;
    };
    const TracedLaunch now = trial();
    return std::ranges::any_of(sides, [&](const std::string& side) {
        const double value = now.valueOf(side);
        return value >= 2 && value == std::floor(value) &&
               std::pow(value, static_cast<double>(m_step.global.terms.size())) <= maxGroup &&
               overruns(side + " + 1") && !overruns(side);
    });
}

void StepGuesser::chooseLocalSize(const Trace& trace) {
    const std::size_t dimensions = m_step.global.terms.size();
    std::vector<std::vector<double>> groups(1);
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
        const std::set<double>& factors = trace.groupFactors[axis];
        groups[0].push_back(factors.empty() || *factors.rbegin() < 2 ? 0 : *factors.rbegin());
    }
    const bool named = !contains(groups[0], 0.0);
    // A define is named, so that the group follows it through a sweep.
    Strings sides = namesOf(m_setup.defines);
    append(sides, dimensions == 1 ? Strings{"512", "1024"} : Strings{"32"});
    if (named) {
        const TracedLaunch now = trial();
        std::erase_if(sides,
                      [&](const std::string& side) { return groups[0] != std::vector(dimensions, now.valueOf(side)); });
    }
    if (fillsArrays(sides))
        return;
    for (double size = dimensions == 1 ? 256 : dimensions == 2 ? 16 : 4; size >= 1; size /= 2)
        groups.emplace_back(dimensions, size);
    for (double share = 2; named && share <= 16; share *= 2) // Each work-item does several elements of a tile.
        for (std::size_t axis = 0; axis < dimensions; ++axis)
            groups.insert(groups.end() - (dimensions == 1 ? 9 : dimensions == 2 ? 5 : 3), groups[0])->at(axis) /= share;
    for (const std::vector<double>& group : groups) {
        m_step.local = {mapped(group, whole), {}, true};
        const bool sound =
            std::ranges::all_of(group, [](double size) { return size >= 1 && size == std::floor(size); });
        if (sound && TracedLaunch().productOf(m_step.local.terms) <= maxGroup && !trial().trace.arraysOverrun)
            return;
    }
    m_step.local.terms = mapped(groups[groups.size() - 3], whole);
}

void StepGuesser::fitLaunchToGroups() {
    const Strings local = m_step.local.given() ? m_step.local.terms : requiredGroup();
    const TracedLaunch now = trial();
    double unit = 1;
    for (std::size_t axis = 0; axis < std::min(local.size(), m_step.global.terms.size()); ++axis) {
        unit = static_cast<double>(
            std::lcm(static_cast<long>(unit), static_cast<long>(std::fmin(now.launch.local[axis], 4096))));
        if (std::string& term = m_step.global.terms[axis]; m_guarded[axis])
            term = fmt::format("roundup({}, {})", term, local[axis]);
    }
    m_sizeStep = std::max(unit, 8.0);
    for (const std::string& size : m_sizes)
        setGuess(size, whole(std::ceil(now.valueOf(size) / unit) * unit));
}

void StepGuesser::insetLaunch() {
    const auto underruns = [&] { return std::ranges::any_of(trial().trace.reaches, &Reach::belowStart); };
    const Step before = m_step;
    for (int inset = 1; inset <= 8 && !before.offset.given() && underruns(); ++inset) {
        m_step.offset = {Strings(before.global.terms.size(), std::to_string(inset)), {}, true};
        if (!before.local.given() && m_kernel.requiredGroup.empty())
            m_step.global.terms =
                mapped(before.global.terms, [&](auto& term) { return fmt::format("{} - {}", term, 2 * inset); });
    }
    if (underruns())
        m_step = before;
}

} // namespace kp
