#include "base/lists.h"
#include "setup/guessing/step_guesser.h"

#include <utility>

namespace kp {
namespace {

using Group = std::vector<double>;

constexpr double maxGroupItems = 1024;
constexpr std::array usualSides{256.0, 16.0, 4.0};

void setGroup(StepDraft& draft, Strings terms) {
    draft.step.local = {std::move(terms), {}, true};
    applyLaunch(draft);
}

/// The tile that each group covers, if the source multiplies all group ids by constants.
Group tileOf(const Trace& trace, std::size_t dimensions) {
    Group tile;
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
        const std::set<double>& factors = trace.axes[axis].groupFactors;
        if (factors.empty() || *factors.rbegin() < 2)
            return {};
        tile.push_back(*factors.rbegin());
    }
    return tile;
}

/// The likeliest first.
std::vector<Group> candidateGroups(const Trace& trace, std::size_t dimensions) {
    std::vector<Group> groups;
    const auto add = [&](const Group& group) {
        double items = 1;
        for (const double side : group)
            items *= side >= 1 && side == std::floor(side) ? side : HUGE_VAL;
        if (items >= 2 && items <= maxGroupItems && !contains(groups, group))
            groups.push_back(group);
    };
    // Only the dimensions whose local id is used need more than one work-item.
    const auto hasLocalId = [&](std::size_t axis) { return trace.axes[axis].usesLocalId; };
    const auto used = static_cast<std::size_t>(std::ranges::count(trace.axes, true, &AxisUse::usesLocalId));
    const auto withSides = [&](double side) {
        Group group(dimensions, side);
        for (std::size_t axis = 0; axis < dimensions && used > 0; ++axis)
            group[axis] = hasLocalId(axis) ? side : 1;
        return group;
    };
    const Group tile = tileOf(trace, dimensions);
    add(tile);
    for (double share = 2; share <= 16 && !tile.empty(); share *= 2) { // Each work-item does several elements.
        add(mapped(tile, [&](double side) { return side / share; }));
        for (std::size_t axis = 0; axis < dimensions; ++axis) {
            Group group = tile;
            group[axis] /= share;
            add(group);
        }
    }
    const std::size_t wide = used > 0 ? used : dimensions;
    for (double side = wide < dimensions && wide == 1 ? 64 : usualSides.at(wide - 1); side >= 2; side /= 2)
        add(withSides(side));
    std::for_each(trace.groupHints.rbegin(), trace.groupHints.rend(), [&](double hint) { add(withSides(hint)); });
    for (const double side : {32, 128, 256, 512, 1024})
        add(withSides(side));
    for (const double width : {32, 16, 64, 8, 4, 1})
        for (const double height : {8, 4, 16, 2, 1, 64})
            if (dimensions > 1) {
                Group group{width, height, 1};
                group.resize(dimensions);
                add(group);
            }
    return groups;
}

bool overrunsArrays(const StepDraft& draft) {
    return std::ranges::any_of(draft.traced().trace.arrays, [](const auto& array) { return array.second.overruns; });
}

/// Takes a group with equal sides that just fills the kernel's own arrays, if a define or a large side does.
bool fillArrays(StepDraft& draft, const Trace& trace) {
    const std::size_t dimensions = draft.axes.size();
    Strings sides = namesOf(draft.setup.defines);
    append(sides, dimensions == 1 ? Strings{"512", "1024"} : Strings{"32"});
    const TracedLaunch now = draft.traced();
    const Group tile = tileOf(trace, dimensions);
    return !trace.arrays.empty() && std::ranges::any_of(sides, [&](const std::string& side) {
        const double value = now.valueOf(side);
        if (!(value >= 2 && value == std::floor(value)) ||
            std::pow(value, static_cast<double>(dimensions)) > maxGroupItems ||
            (!tile.empty() && tile != Group(dimensions, value)))
            return false;
        setGroup(draft, Strings(dimensions, side + " + 1"));
        if (!overrunsArrays(draft))
            return false;
        setGroup(draft, Strings(dimensions, side));
        return !overrunsArrays(draft) && draft.traced().trouble() <= now.trouble();
    });
}

/// A kernel that is one group works on as many elements as its group has, or two for each work-item.
void tieSizesToLoneGroup(StepDraft& draft, const TracedLaunch& now) {
    if (draft.axes.size() != 1 || draft.axes[0].kind != GuessedAxis::Kind::OneGroup)
        return;
    for (std::size_t input = 0; input < draft.inputs.size(); ++input) {
        const double factor = now.valueOf(draft.termOf(input)) / now.launch.local[0];
        if (contains(draft.scaledSizes, draft.termOf(input)) && (factor == 1 || factor == 2))
            draft.groupScalars[input] = {0, wholeTerm(factor)};
    }
}

bool isUsedByOtherStep(const StepDraft& draft, const std::string& name) {
    return std::ranges::any_of(allLaunches(draft.setup), [&](const Launch* step) {
        return step != &draft.step && contains(step->local.terms, name);
    });
}

} // namespace

void guessGroup(StepDraft& draft, const Trace& trace) {
    const std::vector<Group> groups = candidateGroups(trace, draft.axes.size());
    const auto termsOf = [&](const Group& group) {
        return mapped(group, [&](double side) {
            const bool isInSource = contains(trace.groupHints, side) || contains(tileOf(trace, group.size()), side);
            return isInSource ? draft.termFor(side) : wholeTerm(side);
        });
    };
    if (!draft.step.local.given()) {
        setGroup(draft, termsOf(groups.at(0)));
        guessScale(draft);
    }
    Strings best = draft.step.local.terms;
    if (fillArrays(draft, trace))
        return;
    setGroup(draft, best);
    draft.beginSearch();
    double least = draft.traced().trouble();
    for (const Group& group : groups) {
        if (least == 0 || !draft.hasTimeToSearch())
            break;
        setGroup(draft, termsOf(group));
        if (const double trouble = draft.traced().trouble(); trouble < least) {
            least = trouble;
            best = draft.step.local.terms;
        }
    }
    setGroup(draft, best);
}

void nameGroup(StepDraft& draft) {
    const Extent offset = draft.step.offset;
    const TracedLaunch now = draft.traced();
    tieSizesToLoneGroup(draft, now);
    Strings sides = draft.step.local.terms;
    // One scalar for the side of a group shows that it is square.
    const bool isSquare = !draft.groupScalars.empty() && sides == Strings(sides.size(), sides[0]);
    const bool hasOneSide = isSquare || std::ssize(sides) - std::ranges::count(sides, "1") == 1;
    for (std::size_t axis = 0; axis < sides.size(); ++axis) {
        const bool isFixed = contains(now.trace.axes[axis].groupFactors, now.launch.local[axis]);
        if (sides[axis] == "1" || !parseCount(sides[axis]) || isFixed)
            continue;
        const std::string stem = hasOneSide ? "group" : fmt::format("group_{}", "xyz"[axis]);
        std::string name = draft.freeName(stem);
        for (int number = 2; isUsedByOtherStep(draft, name); ++number)
            name = draft.freeName(stem + std::to_string(number));
        draft.addConstant(name, std::exchange(sides[axis], name));
    }
    setGroup(draft, sides);
    draft.step.offset = offset;
}

} // namespace kp
