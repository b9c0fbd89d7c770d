#pragma once

#include "jobs/run/run_job.h"
#include "jobs/trials/reference.h"
#include "setup/trial.h"

namespace kp {

/// A trial that has been run and judged.
struct TrialRun {
    Project project; ///< With the trial's values, and what was guessed.
    Outcome outcome;
    Doubts doubts;               ///< Why results that match may still be wrong.
    std::unique_ptr<RunJob> job; ///< Null under Check.
};

/// Runs trials one after another, in an analyser and a runner of its own.
class TrialRunner {
public:
    enum class Way { Plain, Checked };

    TrialRunner(const DeviceEntry& device, RunJob::Options options, Way way = Way::Plain);

    /// Runs the project with the trial's values, and judges it by its [expect] and the reference. The buffers can be
    /// read until the next trial.
    TrialRun run(Project project, const Trial& trial, const Reference& reference = {});

    AnalyserClient& analyser() { return m_analyser; }
    DeviceLink& link() { return m_link; }
    /// False once a later trial has taken the runner down.
    bool canTime(const TrialRun& run) { return run.outcome.runner == m_link.runner(); }
    /// Nothing unless the run was ok and stays so; its outcome then says why.
    std::optional<Timing> time(TrialRun& run, Seconds budget, std::optional<double> toBeat = {}) const;

private:
    RunJob::Options m_options;
    AnalyserClient m_analyser;
    DeviceLink m_link;
    Way m_way;
};

} // namespace kp
