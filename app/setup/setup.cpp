#include "setup/setup.h"

#include "base/lists.h"

#include <atomic>

namespace kp {
namespace {

template <class Steps, class Pointer>
void collect(Steps& steps, std::vector<Pointer>& all) {
    for (auto& step : steps) {
        all.push_back(&step);
        collect(step.steps, all);
    }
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
        return std::tie(s.kernel, s.global, s.local, s.offset, s.args, s.repeat, s.counter, s.until, s.swap, s.enabled,
                        s.steps);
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

const Argument* findArgument(const Step& step, const Signature& kernel, std::size_t index) {
    if (step.hasPositionalArgs())
        return index < step.args.size() ? &step.args[index] : nullptr;
    return findNamed(step.args, kernel.parameters[index].name);
}

Argument argumentFor(const Step& step, const Signature& kernel, std::size_t index) {
    const Argument* given = findArgument(step, kernel, index);
    const std::string& name = kernel.parameters[index].name;
    return given ? *given : Argument{.name = name, .terms = {name}, .origin = step.origin};
}

void nameArguments(Step& step, const Signature& kernel) {
    if (step.hasPositionalArgs())
        for (std::size_t index = 0; index < step.args.size(); ++index)
            step.args[index].name =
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
    for (Step* step : allSteps(setup)) {
        for (Strings* terms : {&step->global.terms, &step->local.terms, &step->offset.terms, &step->swap})
            visitAll(*terms);
        for (Argument& argument : step->args)
            visitAll(argument.terms);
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
    for (Step* step : allSteps(setup))
        if (const Signature* kernel = findNamed(kernels, step->kernel))
            if (findNamed(kernel->parameters, from) && !step->hasPositionalArgs() && !findNamed(step->args, from))
                step->args.push_back({from, {from}});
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
