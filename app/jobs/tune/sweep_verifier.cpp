#include "jobs/tune/sweep_verifier.h"

#include "base/lists.h"
#include "jobs/trials/difference.h"
#include "jobs/trials/trial_names.h"
#include "jobs/tune/local_sizes.h"
#include "setup/program_source.h"

namespace kp {

SweepVerifier::SweepVerifier(Project project, TrialRunner& runner, const RunJob::Options& options, bool maySample,
                             Scoreboard& scoreboard)
    : m_project(std::move(project)) {
    if (m_project.setup.sweep.empty()) {
        const Outcome own = runOwn(runner, options.stop, scoreboard);
        m_space = std::make_shared<const SweepSpace>(localSizesFor(own, runner.link().device().info));
        return;
    }
    // The sweep may name what is only guessed.
    const bool isGuessed = options.guess || m_project.setup.steps.empty();
    if (isGuessed)
        runOwn(runner, options.stop, scoreboard);
    m_space = std::make_shared<const SweepSpace>(sweepOf(m_project, maySample, options.stop));
    scoreboard.say(checkSweptNames(runner, options));
    if (!isGuessed && m_project.setup.expect.empty())
        runOwn(runner, options.stop, scoreboard);
}

Outcome SweepVerifier::runOwn(TrialRunner& runner, const std::stop_token& stop, Scoreboard& scoreboard) {
    TrialRun own = runner.run(m_project, {});
    Outcome& outcome = own.outcome;
    if (outcome.run && outcome.status == Status::Ok && m_project.setup.expect.empty())
        examine(outcome, stop, [&] { m_reference = Reference(outcome, "the setup's own configuration"); });
    const std::optional<Timing> timing = runner.time(own, evaluationBudget);
    if (!outcome.run || outcome.stopped || outcome.status > Status::Mismatch) {
        if (!outcome.stopped)
            scoreboard.say(outcome.messages);
        fail(outcome.status, "The setup's own configuration must run before others can be tried.");
    }
    scoreboard.recordOwn(timing, outcome.messages);
    m_project = std::move(own.project);
    return outcome;
}

/// A source may mean to replace some values, as with "#if WIDTH > 4", so only a name that is overridden at both ends
/// of the space is refused.
Messages SweepVerifier::checkSweptNames(TrialRunner& runner, const RunJob::Options& options) const {
    Project project = m_project;
    const auto overriddenIn = [&](const Trial& trial) {
        trial.applyTo(project.setup);
        return overriddenNamesOf(trial, project, programSourceOf(project), runner.analyser(), runner.link(),
                                 options.timeout, options.stop);
    };
    const Trial first = m_space->trialOf(m_space->configurations.front());
    if (const std::vector<OverriddenName> atFirst = overriddenIn(first); !atFirst.empty())
        for (const OverriddenName& name : overriddenIn(m_space->trialOf(m_space->configurations.back())))
            if (std::ranges::any_of(atFirst,
                                    [&](auto& other) { return other.refusal.message == name.refusal.message; }))
                throw Failure(name.refusal);
    return unusedNamesOf(first, project, programSourceOf(project));
}

TrialRun SweepVerifier::verify(TrialRunner& runner, const Configuration& configuration) const {
    return runner.run(m_project, m_space->trialOf(configuration), m_reference);
}

Evaluation evaluationOf(Configuration configuration, const TrialRun& run, const DeviceEntry& device,
                        std::optional<Timing> timing) {
    const Message* error = run.outcome.firstError();
    return {std::move(configuration), run.outcome.status, error ? error->text : "", device.id,
            std::move(timing),        run.doubts};
}

} // namespace kp
