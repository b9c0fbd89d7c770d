#include "jobs/run/run_notes.h"

#include "base/lists.h"

namespace kp {
namespace {

/// Kernels that did not run for one reason.
struct Omission {
    Strings kernels;
    Location where; ///< Of the first.

    void add(const std::string& kernel, const Location& place) {
        if (kernels.empty())
            where = place;
        if (!contains(kernels, kernel))
            kernels.push_back(kernel);
    }

    std::string list() const {
        constexpr std::size_t mostNamed = 12;
        if (kernels.size() <= mostNamed)
            return join(kernels, ", ");
        return fmt::format("{} and {} more", join({kernels.begin(), kernels.begin() + mostNamed}, ", "),
                           kernels.size() - mostNamed);
    }
};

void addDisabled(Omission& disabled, const Project& project, const std::vector<Step>& steps, bool isEnabled) {
    for (const Step& step : steps) {
        if (step.loop())
            addDisabled(disabled, project, *step.loop(), isEnabled && step.enabled);
        else if (!isEnabled || !step.enabled)
            disabled.add(step.launch()->kernel, project.locate(step.origin));
    }
}

Omission neverLaunched(const Outcome& outcome) {
    Omission omission;
    forEachStep(outcome.plan->steps, [&](const StepPlan& step) {
        if (step.launch() && std::ranges::count(outcome.run->steps, step.id, &StepTime::step) == 0)
            omission.add(step.launch()->kernel, step.where);
    });
    return omission;
}

Omission withoutStep(const Setup& setup, const Analysis& analysis) {
    const Strings launched = mapped(allLaunches(setup), std::mem_fn(&Launch::kernel));
    Omission omission;
    for (const Signature& kernel : analysis.kernels)
        if (!contains(launched, kernel.name))
            omission.add(kernel.name, {kernel.file, kernel.line});
    return omission;
}

Message describeMade(const MadeNonFinite& made, const Plan& plan) {
    const BufferPlan& buffer = plan.buffers.at(made.buffer);
    const std::uint64_t count = made.cells.count;
    const std::string cell =
        cellName(buffer.name, made.cells.element, Layout(buffer.storage.type).fields().at(made.cells.field));
    std::string text = fmt::format("The run made {} in {}{} {}.", countedNonFinite(count, made.kind), buffer.name,
                                   count == 1 ? ", at" : ". The first is", cell);
    if (made.possibleSource)
        text += fmt::format(" {} held such values from the start, and they may have spread.",
                            plan.buffers.at(*made.possibleSource).name);
    return {Severity::Warning, text, {}, {{"Show " + cell, Fix::ShowCell{buffer.name, made.cells.element}}}};
}

} // namespace

Messages notesOnWhatDidNotRun(const Project& project, const Outcome& outcome, bool isGuessed) {
    Messages messages;
    const auto tell = [&](Severity severity, const Omission& omission, std::string_view reason) {
        if (!omission.kernels.empty())
            messages.push_back({severity, fmt::format("Not run: {}. {}", omission.list(), reason), omission.where});
    };
    if (isGuessed)
        tell(Severity::Note, withoutStep(project.setup, *outcome.analysis),
             "A guess launches one kernel. Add a step for another, or choose it with --kernel on the command line.");
    Omission disabled;
    addDisabled(disabled, project, project.setup.steps, true);
    tell(Severity::Note, disabled, "The step, or a loop around it, is disabled.");
    tell(Severity::Warning, neverLaunched(outcome),
         outcome.run->faults.empty() ? "The step, or a loop around it, has a repeat of 0."
                                     : "The run ended before the step, or it has a repeat of 0.");
    return messages;
}

Messages notesOnEffects(const RunEffects& effects, const Plan& plan) {
    Messages messages = mapped(effects.nonFinite, [&](const MadeNonFinite& made) { return describeMade(made, plan); });
    if (effects.isAllUnchanged)
        messages.push_back({Severity::Warning,
                            "The run changed no buffer: the kernel wrote nothing, or only what was there. "
                            "The guessed sizes and values may not suit it."});
    return messages;
}

Message guessMayBeTheCause() {
    return {Severity::Note,
            "The setup was guessed, and the guess may be the cause. Check its sizes and starting values "
            "before you change the kernel."};
}

} // namespace kp
