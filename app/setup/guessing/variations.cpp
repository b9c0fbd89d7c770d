#include "setup/guessing/variations.h"

#include "base/lists.h"
#include "setup/project.h"

namespace kp {
namespace {

constexpr std::size_t mostVaried = 16;

bool isPlainNumber(const StepDraft& draft, const std::string& name) {
    const Setting* constant = findNamed(draft.setup.constants, name);
    return constant && Number::parse(constant->value.text);
}

Strings smallScalarsOf(StepDraft& draft, const TracedLaunch& traced) {
    const InputRoles& roles = traced.trace.roles;
    Strings names;
    for (std::size_t input = 0; input < draft.inputs.size(); ++input) {
        if (!draft.inputs[input].isWhole() || !has((roles.indices | roles.loopBounds) & ~roles.exponents, input))
            continue;
        const std::string name = draft.constantOf(input);
        if (isPlainNumber(draft, name) && !contains(draft.sizes, name) && !contains(names, name) &&
            traced.valueOf(name) >= 0)
            names.push_back(name);
    }
    return names;
}

} // namespace

Variations variationsOf(StepDraft& draft) {
    const TracedLaunch actual = draft.traced(TracedItems::AndLastGroup);
    Variations variations{.sizes = draft.sizes, .smallScalars = smallScalarsOf(draft, actual)};
    const auto add = [&](const std::string& name, const std::vector<Setting>& constants) {
        variations.launches.push_back(draft.tracedWith(constants, TracedItems::AndLastGroup));
        variations.varied.push_back(name);
    };
    // Long loops are not traced to their end, so sizes that the user has made large are tried smaller.
    std::vector<Setting> base = draft.setup.constants;
    Strings freeSizes;
    for (const std::string& size : draft.sizes) {
        const bool isGuessedTie = !isPlainNumber(draft, size) && findNamed(base, size)->guessed;
        if (!isGuessedTie && actual.valueOf(size) > 0)
            freeSizes.push_back(size);
        if (!isGuessedTie && actual.valueOf(size) > 1024)
            put(base, size, "1024");
    }
    if (base == draft.setup.constants)
        variations = {{actual}, {""}, variations.sizes, variations.smallScalars};
    else
        add("", base);

    const TracedLaunch first = variations.launches[0];
    const auto vary = [&](const std::string& name, double value, std::vector<Setting> constants) {
        put(constants, name, wholeTerm(value));
        if (variations.launches.size() <= mostVaried)
            add(name, constants);
    };
    std::vector<Setting> allLarger = base;
    for (const std::string& size : freeSizes) {
        vary(size, 2 * first.valueOf(size), base);
        put(allLarger, size, wholeTerm(2 * first.valueOf(size)));
    }
    if (freeSizes.size() > 1)
        add("", allLarger);
    const Strings group = draft.group();
    for (std::size_t axis = 0; axis < group.size(); ++axis) {
        const double side = first.launch.local[axis];
        if (!isPlainNumber(draft, group[axis]) || contains(variations.varied, group[axis]))
            continue;
        vary(group[axis], 2 * side, first.launch.global[axis] >= 2 * side ? base : allLarger);
        if (side >= 2)
            vary(group[axis], std::floor(side / 2), base);
    }
    for (const std::string& scalar : variations.smallScalars)
        if (!contains(group, scalar))
            vary(scalar, 2 * first.valueOf(scalar) + 1, base);
    return variations;
}

} // namespace kp
