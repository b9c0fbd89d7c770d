#include "base/lists.h"
#include "setup/constants.h"
#include "setup/guessing/step_guesser.h"

#include <numeric>

namespace kp {
namespace {

std::string globalTermOf(const GuessedAxis& axis, const std::string& group) {
    switch (axis.kind) {
    case GuessedAxis::Kind::Items: break;
    case GuessedAxis::Kind::GuardedItems:
        return group == "1" ? axis.extent : fmt::format("roundup({}, {})", axis.extent, group);
    case GuessedAxis::Kind::Groups:
    case GuessedAxis::Kind::OneGroup: return productTerm({axis.extent, group});
    }
    return axis.extent;
}

bool isOversize(StepDraft& draft) {
    applyLaunch(draft);
    return draft.traced().oversize() > 1;
}

/// Loops inside a work-item need fewer passes than a launch needs work-items.
void shortenLoops(StepDraft& draft) {
    const TracedLaunch now = draft.traced();
    Strings counts = draft.sizesAmong(now.trace.roles.loopBounds);
    std::erase_if(counts, [&](const std::string& size) {
        return !contains(draft.scaledSizes, size) ||
               contains(mapped(draft.axes, std::mem_fn(&GuessedAxis::extent)), size);
    });
    // A kernel with groups may loop over whole tiles.
    for (const char* passes : {"8", "5", "3"}) {
        if (counts.empty() || now.trace.usesGroups || !isOversize(draft))
            return;
        for (const std::string& size : counts) {
            draft.setConstant(size, passes);
            std::erase(draft.scaledSizes, size);
        }
    }
}

/// Launches only part of a size that the source fixes.
void cutFixedExtents(StepDraft& draft) {
    const TracedLaunch defines{scopeOrPartOf({.defines = draft.setup.defines})};
    for (auto axis = draft.axes.rbegin(); axis != draft.axes.rend(); ++axis)
        while (defines.valueOf(axis->extent) > 16 && isOversize(draft))
            axis->extent =
                wholeTerm(std::max(16.0, std::exp2(std::ceil(std::log2(defines.valueOf(axis->extent))) - 2)));
}

} // namespace

void applyLaunch(StepDraft& draft) {
    Strings group = draft.group();
    group.resize(3, "1");
    const TracedLaunch now{scopeOrPartOf({.constants = draft.setup.constants, .defines = draft.setup.defines})};
    long unit = 1;
    Strings terms;
    for (const GuessedAxis& axis : draft.axes) {
        const std::string& side = group[terms.size()];
        if (axis.kind <= GuessedAxis::Kind::GuardedItems && !containsText(axis.extent, "*"))
            unit = std::lcm(unit, static_cast<long>(std::fmax(1, std::fmin(now.valueOf(side), 4096))));
        terms.push_back(globalTermOf(axis, side));
    }
    const double groups = std::ceil(draft.side / static_cast<double>(unit));
    for (const std::string& size : draft.scaledSizes)
        draft.setConstant(size, wholeTerm(groups * static_cast<double>(unit)));
    for (const auto& [input, multiple] : draft.groupScalars)
        draft.choose(input, productTerm({multiple.factor, group[multiple.axis]}));
    if (!terms.empty())
        draft.step.global = {terms, {}, true};
    if (draft.step.offset.guessed)
        draft.step.offset = {};
}

void guessScale(StepDraft& draft) {
    constexpr std::array largestSides{1024.0, 64.0, 16.0};
    const std::size_t dimensions = draft.axes.empty() ? draft.step.global.terms.size() : draft.axes.size();
    for (draft.side = largestSides.at(dimensions - 1); draft.side > 16; draft.side /= dimensions == 1 ? 4 : 2)
        if (!isOversize(draft))
            return;
    if (!isOversize(draft))
        return;
    shortenLoops(draft);
    cutFixedExtents(draft);
    while (draft.side > 4 && draft.group().empty() && isOversize(draft) && draft.traced().trace.work > 1e7)
        draft.side /= 2;
    applyLaunch(draft);
}

void insetLaunch(StepDraft& draft) {
    const auto underruns = [](const TracedLaunch& traced) {
        return std::ranges::any_of(traced.trace.reaches,
                                   [](auto& reach) { return reach.belowStart && !reach.isLocal; });
    };
    Launch& step = draft.step;
    if (draft.axes.empty() || step.offset.given())
        return;
    const TracedLaunch whole = draft.traced();
    if (!underruns(whole))
        return;
    // A radius is named, so that the border follows it.
    Strings insets;
    for (std::size_t input = 0; input < draft.inputs.size(); ++input)
        for (const Reach& reach : whole.trace.reaches)
            if (has(reach.underruns, input) && draft.inputs[input].isWhole() && !contains(insets, draft.termOf(input)))
                insets.push_back(draft.termOf(input));
    append(insets, {"1", "2", "3", "4", "8"});
    std::erase_if(insets, [&](const std::string& inset) { return !(whole.valueOf(inset) <= 8); });
    std::ranges::stable_sort(insets, {}, [&](const std::string& inset) { return whole.valueOf(inset); });

    const Strings uncut = step.global.terms;
    for (const std::string& inset : insets) {
        step.offset = {Strings(uncut.size(), "0"), {}, true};
        const std::string both = parseCount(inset) ? wholeTerm(2 * whole.valueOf(inset)) : productTerm({"2", inset});
        for (std::size_t axis = 0; axis < uncut.size(); ++axis) {
            const bool hasRoom = whole.launch.global[axis] > 2 * whole.valueOf(inset);
            step.offset.terms[axis] = hasRoom ? inset : "0";
            step.global.terms[axis] = hasRoom && draft.group().empty() ? uncut[axis] + " - " + both : uncut[axis];
        }
        if (!underruns(draft.traced()))
            return;
    }
    step.offset = {};
    step.global.terms = uncut;
}

} // namespace kp
