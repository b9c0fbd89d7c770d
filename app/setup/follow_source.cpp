#include "setup/follow_source.h"

#include "base/lists.h"
#include "setup/guessing/inference.h"

namespace kp {
namespace {

/// The kernel that `old` has become: the one of its name, or a new one with most of its parameters.
const Signature* successorOf(const Signature& old, const std::vector<Signature>& before,
                             const std::vector<Signature>& after) {
    if (const Signature* same = findNamed(after, old.name))
        return same;
    const auto renamed = std::ranges::find_if(after, [&](const Signature& kernel) {
        const auto shared = std::ranges::count_if(
            old.parameters, [&](const Parameter& parameter) { return findNamed(kernel.parameters, parameter.name); });
        return !findNamed(before, kernel.name) &&
               2 * shared > std::max(std::ssize(old.parameters), std::ssize(kernel.parameters));
    });
    return renamed == after.end() ? nullptr : &*renamed;
}

bool canRename(const Setup& setup, const std::string& from, const std::string& to) {
    const bool hiddenInFills = findNamed(setup.constants, from) &&
                               (contains(fillScope({}).variables, from) || contains(fillScope({}).variables, to));
    const bool exists = findNamed(setup.buffers, from) || findNamed(setup.constants, from);
    return exists && !hiddenInFills && !findNamed(setup.buffers, to) && !findNamed(setup.constants, to);
}

void followParameters(Setup& setup, Launch& launch, const Signature& old, const Signature& now,
                      const std::vector<Signature>& kernels) {
    const Strings oldNames = namesOf(old.parameters);
    const Strings newNames = namesOf(now.parameters);
    if (oldNames == newNames)
        return;
    nameArguments(launch, old);
    // One changed name in an otherwise equal list is a renaming.
    const auto [from, to] = std::ranges::mismatch(oldNames, newNames);
    if (oldNames.size() != newNames.size() || !std::equal(from + 1, oldNames.end(), to + 1))
        return;
    if (Argument* given = findNamed(launch.args, *from)) {
        if (!findNamed(launch.args, *to))
            given->name = *to;
    } else if (canRename(setup, *from, *to)) {
        rename(setup, *from, *to, kernels);
    } else if (!findNamed(launch.args, *to)) {
        launch.args.push_back({*to, {*from}});
    }
}

bool launchesAnyOf(const Setup& setup, const std::vector<Signature>& kernels) {
    return std::ranges::any_of(allLaunches(setup),
                               [&](const Launch* launch) { return findNamed(kernels, launch->kernel) != nullptr; });
}

} // namespace

void followSource(LiveSetup& live, const std::vector<Signature>& kernels) {
    if (kernels.empty())
        return;
    Setup& setup = live.setup;
    for (Launch* launch : allLaunches(setup)) {
        const Signature* old = findNamed(live.kernels, launch->kernel);
        if (const Signature* now = old ? successorOf(*old, live.kernels, kernels) : nullptr) {
            launch->kernel = now->name;
            followParameters(setup, *launch, *old, *now, kernels);
        }
    }
    // A setup that never fitted, such as one with a misspelt kernel, stays to be mended.
    if (launchesAnyOf(setup, live.kernels) && !launchesAnyOf(setup, kernels)) {
        Setup next{
            .source = setup.source, .options = setup.options, .include = setup.include, .defines = setup.defines};
        const auto back =
            std::ranges::find_if(live.parked, [&](const Setup& parked) { return launchesAnyOf(parked, kernels); });
        if (back != live.parked.end()) {
            next = *back;
            live.parked.erase(back);
        }
        if (!isAllGuessed(setup))
            live.parked.insert(live.parked.begin(), setup);
        setup = next;
    }
    live.kernels = kernels;
}

} // namespace kp
