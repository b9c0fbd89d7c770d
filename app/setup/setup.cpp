#include "setup/setup.h"

#include "base/lists.h"

#include <atomic>

namespace kp {
namespace {

template <class Steps, class Pointer>
void collect(Steps& steps, std::vector<Pointer>& all) {
    for (auto& step : steps) {
        all.push_back(&step);
        if (auto* loop = step.loop())
            collect(*loop, all);
    }
}

template <class AnySetup>
auto launchesOf(AnySetup& setup) {
    std::vector<decltype(setup.steps.front().launch())> launches;
    for (auto* step : allSteps(setup))
        if (step->launch())
            launches.push_back(step->launch());
    return launches;
}

} // namespace

const Strings& dataKeys() {
    static const Strings keys{"", "values", "fill", "random", "text", "file", "buffer"};
    return keys;
}

bool excludeEachOther(MemoryFlag a, MemoryFlag b) {
    using enum MemoryFlag;
    const std::vector<std::vector<MemoryFlag>> rivals{{ReadWrite, WriteOnly, ReadOnly},
                                                      {UseHostPtr, AllocHostPtr},
                                                      {UseHostPtr, CopyHostPtr},
                                                      {HostWriteOnly, HostReadOnly, HostNoAccess}};
    return a != b &&
           std::ranges::any_of(rivals, [&](const auto& group) { return contains(group, a) && contains(group, b); });
}

StepId newStepId() {
    static std::atomic<unsigned> last = 0;
    return StepId{++last};
}

bool Step::operator==(const Step& other) const {
    const auto compared = [](const Step& s) {
        return std::tie(s.body, s.repeat, s.counter, s.until, s.swap, s.enabled);
    };
    return compared(*this) == compared(other);
}

const Step& stepAt(const Setup& setup, StepId id) {
    for (const Step* step : allSteps(setup))
        if (step->id == id)
            return *step;
    refuse("That step is no longer there.");
}

Step& stepAt(Setup& setup, StepId id) {
    return const_cast<Step&>(stepAt(std::as_const(setup), id));
}

std::vector<Step*> allSteps(Setup& setup) {
    std::vector<Step*> all;
    collect(setup.steps, all);
    return all;
}

std::vector<const Step*> allSteps(const Setup& setup) {
    std::vector<const Step*> all;
    collect(setup.steps, all);
    return all;
}

std::vector<Launch*> allLaunches(Setup& setup) {
    return launchesOf(setup);
}

std::vector<const Launch*> allLaunches(const Setup& setup) {
    return launchesOf(setup);
}

const Launch& launchAt(const Setup& setup, StepId id) {
    const Launch* launch = stepAt(setup, id).launch();
    if (!launch)
        refuse("That step is a loop, and launches no kernel of its own.");
    return *launch;
}

Launch& launchAt(Setup& setup, StepId id) {
    return const_cast<Launch&>(launchAt(std::as_const(setup), id));
}

const Argument* findArgument(const Launch& launch, const Signature& kernel, std::size_t index) {
    if (launch.hasPositionalArgs())
        return index < launch.args.size() ? &launch.args[index] : nullptr;
    return findNamed(launch.args, kernel.parameters[index].name);
}

Argument argumentFor(const Launch& launch, const Signature& kernel, std::size_t index) {
    const Argument* given = findArgument(launch, kernel, index);
    const std::string& name = kernel.parameters[index].name;
    return given ? *given : Argument{.name = name, .terms = {name}};
}

void nameArguments(Launch& launch, const Signature& kernel) {
    if (launch.hasPositionalArgs())
        for (std::size_t index = 0; index < launch.args.size(); ++index)
            launch.args[index].name =
                index < kernel.parameters.size() ? kernel.parameters[index].name : fmt::format("arg{}", index);
}

void forEachTerm(Setup& setup, const std::function<void(std::string&)>& visit) {
    const auto visitAll = [&](Strings& terms) { std::ranges::for_each(terms, visit); };
    const auto visitData = [&](Data& data) {
        visitAll(data.terms);
        visit(data.seed);
        if (data.kind == Data::Kind::Buffer)
            visit(data.text);
    };
    for (Setting& constant : setup.constants)
        visit(constant.value.text);
    for (Buffer& buffer : setup.buffers) {
        visitAll(buffer.shape.terms);
        visitData(buffer.init);
    }
    for (Expected& expected : setup.expect) {
        visitData(expected.data);
        for (std::string* term : {&expected.ulp, &expected.rtol, &expected.atol})
            visit(*term);
    }
    for (Launch* launch : allLaunches(setup)) {
        for (Extent* extent : {&launch->global, &launch->local, &launch->offset})
            visitAll(extent->terms);
        for (Argument& argument : launch->args)
            visitAll(argument.terms);
    }
    for (Step* step : allSteps(setup)) {
        visitAll(step->swap);
        visit(step->repeat.text);
        visit(step->until.text);
    }
    for (ConstantRange& range : setup.ranges)
        visitAll(range.terms);
    for (Strings* terms : {&setup.sweepConditions, &setup.picture.scale, &setup.picture.pointer, &setup.picture.camera})
        visitAll(*terms);
    visit(setup.picture.buffer);
    visit(setup.play.passes.text);
    visit(setup.bytesMoved.text);
    visit(setup.flops.text);
}

bool mentions(Setup& setup, const std::string& name) {
    bool found = false;
    forEachTerm(setup, [&](const std::string& term) {
        found = found || (containsText(term, name) && replacedWord(term, name, "") != term);
    });
    return found;
}

void rename(Setup& setup, const std::string& from, const std::string& to, const std::vector<Signature>& kernels) {
    for (Launch* launch : allLaunches(setup))
        if (const Signature* kernel = findNamed(kernels, launch->kernel))
            if (findNamed(kernel->parameters, from) && !launch->hasPositionalArgs() && !findNamed(launch->args, from))
                launch->args.push_back({from, {from}});
    // In an expression a buffer is always followed by a bracket, which tells it from a fill's variable x.
    const std::string bracket = findNamed(setup.buffers, from) ? "(" : "";
    const auto isFill = [&](const std::string& term) {
        return std::ranges::any_of(setup.buffers, [&](const Buffer& b) { return b.init.terms.data() == &term; }) ||
               std::ranges::any_of(setup.expect, [&](const Expected& e) { return e.data.terms.data() == &term; });
    };
    forEachTerm(setup, [&](std::string& term) {
        if (bracket.empty() || (term == from && !isFill(term)))
            term = replacedWord(term, from, to);
        else
            term = replacedWord(term, from + bracket, to + bracket);
    });
    const auto renameIn = [&](auto& list) {
        if (auto* item = findNamed(list, from))
            item->name = to;
    };
    renameIn(setup.constants);
    renameIn(setup.buffers);
    renameIn(setup.expect);
    renameIn(setup.sweep);
    renameIn(setup.ranges);
}

} // namespace kp
