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
    /// Without a device, the trials run under Check.
    TrialRunner(const std::optional<DeviceEntry>& device, RunJob::Options options);

    /// Runs the project with the trial's values, and judges it by its [expect] and the reference. The buffers can be
    /// read until the next trial.
    TrialRun run(Project project, const Trial& trial, const Reference& reference = {});

    AnalyserClient& analyser() { return m_analyser; }

    // The rest need a device.

    DeviceLink& link() { return *m_link; }
    /// False once a later trial has taken the runner down.
    bool canTime(const TrialRun& run) { return run.outcome.runner == m_link->runner(); }
    /// Nothing unless the run was ok and stays so; its outcome then says why.
    std::optional<Timing> time(TrialRun& run, Seconds budget, std::optional<double> toBeat = {}) const;

private:
    RunJob::Options m_options;
    AnalyserClient m_analyser;
    std::optional<DeviceLink> m_link;
};

} // namespace kp
