#include "jobs/tune/scoreboard.h"

#include "base/lists.h"

namespace kp {

Scoreboard::Scoreboard(const Setup& setup, Timeout budget, Progress progress)
    : m_expected(namesOf(setup.expect)), m_budget(budget), m_progress(std::move(progress)) {}

void Scoreboard::say(const Messages& messages) {
    const std::lock_guard lock(m_mutex);
    append(m_said, messages);
    update();
}

void Scoreboard::recordOwn(std::optional<Timing> timing, const Messages& notes) {
    const std::lock_guard lock(m_mutex);
    m_tuning.own = std::move(timing);
    // What was guessed is said of this run alone, and holds for all.
    m_notes.add(notes, "");
}

void Scoreboard::begin(std::shared_ptr<const SweepSpace> space) {
    const std::lock_guard lock(m_mutex);
    m_tuning.space = std::move(space);
    update();
    m_progress(m_tuning);
}

void Scoreboard::record(Evaluation evaluation, const Messages& notes) {
    const std::lock_guard lock(m_mutex);
    m_notes.add(notes, m_tuning.space->trialOf(evaluation.configuration).label());
    for (const Doubt& doubt : evaluation.doubts)
        if (evaluation.timing && !contains(m_tuning.doubts, doubt))
            m_tuning.doubts.push_back(doubt);
    m_tuning.evaluations.push_back(std::move(evaluation));
    update();
    m_progress(m_tuning);
}

void Scoreboard::amend(Evaluation evaluation) {
    const std::lock_guard lock(m_mutex);
    Evaluation& old = *std::ranges::find(m_tuning.evaluations, evaluation.configuration, &Evaluation::configuration);
    old = std::move(evaluation);
}

bool Scoreboard::isOverBudget() const {
    return m_budget && m_stopwatch.milliseconds() > 1000 * m_budget->count();
}

std::optional<double> Scoreboard::timeToBeat() const {
    const std::lock_guard lock(m_mutex);
    const Evaluation* leader = m_tuning.quickest();
    return leader ? std::optional(leader->timing->median()) : std::nullopt;
}

Tuning Scoreboard::tuning() const {
    const std::lock_guard lock(m_mutex);
    Tuning tuning = m_tuning;
    tuning.elapsed = Seconds(m_stopwatch.milliseconds() / 1000);
    tuning.left.reset();
    return tuning;
}

void Scoreboard::update() {
    m_tuning.messages = m_said;
    append(m_tuning.messages, m_notes.messages(m_expected));
    append(m_tuning.messages, mapped(m_tuning.doubts, std::mem_fn(&Doubt::message)));
    m_tuning.elapsed = Seconds(m_stopwatch.milliseconds() / 1000);
    if (const auto done = static_cast<double>(m_tuning.evaluations.size()); done > 0) {
        m_tuning.left = m_tuning.elapsed * (static_cast<double>(m_tuning.space->configurations.size()) / done - 1);
        if (m_budget)
            m_tuning.left = std::clamp(*m_budget - m_tuning.elapsed, Seconds(0), *m_tuning.left);
    }
}

} // namespace kp
