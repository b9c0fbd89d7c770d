#include "setup/guessing/inference.h"

#include "base/lists.h"
#include "setup/guessing/step_guesser.h"

#include <utility>

namespace kp {
namespace {

void forgetGuesses(Setup& setup) {
    for (Launch* launch : allLaunches(setup)) {
        for (Extent* extent : {&launch->global, &launch->local, &launch->offset})
            if (extent->guessed)
                *extent = {};
        std::erase_if(launch->args, std::mem_fn(&Argument::guessed));
    }
    for (Buffer& buffer : setup.buffers) {
        if (buffer.shape.guessed)
            buffer.shape.terms.clear();
        if (buffer.init.guessed)
            buffer.init = {.guessed = true};
    }
    // A guess that the user has built on stays. Guesses also build on each other, so one that goes may free another.
    for (std::size_t before = 0; std::exchange(before, setup.constants.size()) != setup.constants.size();)
        for (const std::string& name : namesOf(setup.constants))
            if (findNamed(setup.constants, name)->guessed && !mentions(setup, name))
                eraseNamed(setup.constants, name);
}

void guessSteps(Setup& setup, std::vector<Step>& steps, const Analysis& analysis, Strings& counters) {
    for (Step& step : steps) {
        counters.push_back(step.counter);
        if (Launch* launch = step.launch(); !launch) {
            guessSteps(setup, *step.loop(), analysis, counters);
        } else if (const Signature* kernel = findNamed(analysis.kernels, launch->kernel)) {
            for (Argument& argument : launch->args)
                argument.dormant = !argument.name.empty() && !findNamed(kernel->parameters, argument.name);
            guessStep(setup, *launch, *kernel, analysis.sketches, counters);
        }
        counters.pop_back();
    }
}

/// Swapped buffers must agree in shape, whatever their kernels need of each.
void likenSwapped(Setup& setup) {
    for (const Step* step : allSteps(setup))
        for (std::size_t index = 0; step->swap.size() == 2 && index < 2; ++index) {
            const Buffer* model = findNamed(setup.buffers, step->swap[index]);
            Buffer* other = findNamed(setup.buffers, step->swap[1 - index]);
            if (model && other && model->shape.given() && other->shape.guessed)
                other->shape.terms = model->shape.terms;
        }
}

std::string listOf(const Strings& terms) {
    return terms.size() > 8 ? "…" : join(terms, ", ");
}

std::string sidesOf(const Strings& terms) {
    const auto enclosed = [&](const std::string& term) {
        const bool isSum = containsText(term, " + ") || containsText(term, " - ");
        return isSum && terms.size() > 1 ? bracketed(term) : term;
    };
    return join(mapped(terms, enclosed), " × ");
}

std::string describeGuessesOf(const Buffer& buffer) {
    std::string text = buffer.name;
    if (buffer.shape.guessed)
        text += "[" + sidesOf(buffer.shape.terms) + "]";
    if (!buffer.init.guessed)
        return text;
    switch (buffer.init.kind) {
    case Data::Kind::Zeros: return text + " as zeros";
    case Data::Kind::Random: return text + " at random";
    default: return text + " as " + listOf(buffer.init.terms);
    }
}

} // namespace

Setup completed(Setup setup, const Analysis& analysis, const std::string& kernel) {
    if (setup.steps.empty() && (!analysis.kernels.empty() || !kernel.empty()))
        setup.steps.push_back(
            {.body = Launch{kernel.empty() ? analysis.kernels.front().name : kernel}, .id = StepId{}});
    forgetGuesses(setup);
    Strings counters;
    guessSteps(setup, setup.steps, analysis, counters);
    likenSwapped(setup);
    for (const std::string& name : namesOf(setup.buffers))
        if (const Buffer* buffer = findNamed(setup.buffers, name);
            buffer->isGuessed() && !buffer->shape.given() && !findNamed(setup.expect, name))
            eraseNamed(setup.buffers, name);
    return setup;
}

std::string describeGuesses(const Setup& setup) {
    Strings parts;
    const auto addExtent = [&](std::string_view label, const Extent& extent) {
        if (extent.guessed && extent.given())
            parts.push_back(fmt::format("{} {}", label, sidesOf(extent.terms)));
    };
    for (const Setting& constant : setup.constants)
        if (constant.guessed)
            parts.push_back(constant.name + " = " + constant.value.text);
    for (const Launch* launch : allLaunches(setup)) {
        addExtent("global size", launch->global);
        addExtent("local size", launch->local);
        addExtent("offset", launch->offset);
        for (const Argument& argument : launch->args)
            if (argument.guessed && !argument.terms.empty())
                parts.push_back(argument.name + " = " + listOf(argument.terms));
    }
    for (const Buffer& buffer : setup.buffers)
        if (buffer.shape.guessed || buffer.init.guessed)
            parts.push_back(describeGuessesOf(buffer));
    return join(parts, "; ");
}

bool isAllGuessed(const Setup& setup) {
    Setup own = setup;
    forgetGuesses(own);
    std::erase_if(own.buffers, [](const Buffer& buffer) { return buffer.isGuessed(); });
    if (const Launch* only = own.steps.size() == 1 ? own.steps[0].launch() : nullptr;
        only && own.steps[0] == Step{Launch{only->kernel}})
        own.steps.clear();
    return own == Setup();
}

} // namespace kp
