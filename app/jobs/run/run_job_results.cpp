#include "base/lists.h"
#include "jobs/run/match_notes.h"
#include "jobs/run/run_job.h"
#include "jobs/run/run_notes.h"

// The half of a RunJob that follows prepare().

namespace kp {

void RunJob::run(Run request) {
    if (!request.recorder)
        request.program = m_outcome.build->key;
    attempt(Activity::Kernel, [&] {
        m_outcome.run = m_outcome.runner->ask(request, m_options.timeout);
        append(m_outcome.messages, m_outcome.run->warnings);
        append(m_outcome.messages, m_outcome.run->faults);
        const RunResult& result = *m_outcome.run;
        if (!result.faults.empty()) {
            m_outcome.status = Status::Fault;
            suspectGuess();
        }
        if (result.isWholeRun)
            append(m_outcome.messages, notesOnWhatDidNotRun(m_project, m_outcome, isGuessed()));
        m_outcome.effects = {};
        m_options.progress(Stage::Ran, m_outcome);
        const bool hasEnded = !result.nextStep && !result.isPartial;
        if (hasEnded && result.fromInit)
            match();
        if (hasEnded || !request.frame)
            findEffects(hasEnded && result.fromInit);
        if (result.memorySuspect)
            m_device.retire(m_outcome.runner);
    });
}

std::optional<Timing> RunJob::measure(Seconds budget, std::optional<double> toBeat) {
    std::optional<Timing> timing;
    attempt(Activity::Kernel, [&] {
        // However small the budget, there are three samples.
        const Timeout timeout = m_options.timeout ? Timeout(*m_options.timeout * 3 + budget) : std::nullopt;
        timing = m_outcome.runner->ask(Measure{m_outcome.build->key, 1000 * budget.count(), toBeat}, timeout);
    });
    return timing;
}

void RunJob::match() {
    const std::vector<BufferPlan>& buffers = m_outcome.plan->buffers;
    if (std::ranges::none_of(buffers, [](const BufferPlan& buffer) { return buffer.expect.has_value(); }))
        return;
    m_outcome.matches = m_outcome.runner->ask(MatchExpected{});
    for (const BufferMatch& match : *m_outcome.matches) {
        const BufferPlan& buffer = buffers.at(match.buffer);
        append(m_outcome.messages, describeMatch(match.result, buffer.name, Layout(buffer.storage.type),
                                                 "what is expected", buffer.expect->where));
        if (match.result.mismatches > 0)
            m_outcome.status = std::max(m_outcome.status, Status::Mismatch);
    }
}

void RunJob::findEffects(bool hasEndedFromInit) {
    const std::vector<BufferPlan>& buffers = m_outcome.plan->buffers;
    const bool findsChanges = hasEndedFromInit && !buffers.empty() && m_outcome.run->faults.empty() && isGuessed();
    if (!findsChanges &&
        std::ranges::none_of(buffers, [](const BufferPlan& buffer) { return Layout(buffer.storage.type).hasFloats(); }))
        return;
    const bool knowsWrites = !m_outcome.analysis->sketches.empty() && !hasErrors(m_outcome.analysis->diagnostics);
    m_outcome.effects = m_outcome.runner->ask(FindEffects{findsChanges, knowsWrites});
    append(m_outcome.messages, notesOnEffects(m_outcome.effects, *m_outcome.plan));
}

} // namespace kp
