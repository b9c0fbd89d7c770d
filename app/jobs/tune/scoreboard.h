#pragma once

#include "base/stopwatch.h"
#include "jobs/trials/shared_notes.h"
#include "jobs/tune/tuning.h"

namespace kp {

/// Keeps a Tuning up to date while several threads add to it, and reports it after each evaluation.
class Scoreboard {
public:
    using Progress = std::function<void(const Tuning&)>;

    /// The clock starts here.
    Scoreboard(const Setup& setup, Timeout budget, Progress progress);

    void say(const Messages& messages);
    /// For the setup as it stands.
    void recordOwn(std::optional<Timing> timing, const Messages& notes);
    void begin(std::shared_ptr<const SweepSpace> space);
    /// `notes` are its run's messages.
    void record(Evaluation evaluation, const Messages& notes);
    /// For a configuration that has been tried again.
    void amend(Evaluation evaluation);

    bool isOverBudget() const;
    /// The quickest median so far.
    std::optional<double> timeToBeat() const;
    Tuning tuning() const;

private:
    void update();

    const Strings m_expected; ///< The buffers of [expect].
    const Timeout m_budget;
    const Progress m_progress;
    const Stopwatch m_stopwatch;

    mutable std::mutex m_mutex;
    Tuning m_tuning;
    Messages m_said;
    SharedNotes m_notes;
};

} // namespace kp
