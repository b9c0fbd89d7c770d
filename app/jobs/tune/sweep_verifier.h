#pragma once

#include "jobs/trials/trial_runner.h"
#include "jobs/tune/scoreboard.h"

namespace kp {

/// Knows what a tuning may vary, and what a configuration must give.
class SweepVerifier {
public:
    /// Runs the setup as it stands, unless it has steps, a sweep and expected values. Fails if nothing can be tuned.
    /// If `maySample`, a space too large to list gives a sample.
    SweepVerifier(Project project, TrialRunner& runner, const RunJob::Options& options, bool maySample,
                  Scoreboard& scoreboard);

    const std::shared_ptr<const SweepSpace>& space() const { return m_space; }
    /// Any thread may call it, with a runner of its own.
    TrialRun verify(TrialRunner& runner, const Configuration& configuration) const;

private:
    Outcome runOwn(TrialRunner& runner, const std::stop_token& stop, Scoreboard& scoreboard);
    Messages checkSweptNames(TrialRunner& runner, const RunJob::Options& options) const;

    Project m_project;
    Reference m_reference;
    std::shared_ptr<const SweepSpace> m_space;
};

/// For timing a configuration, or the setup as it stands.
inline constexpr Seconds evaluationBudget{0.15};

Evaluation evaluationOf(Configuration configuration, const TrialRun& run, const DeviceEntry& device,
                        std::optional<Timing> timing);

} // namespace kp
