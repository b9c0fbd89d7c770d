#include "jobs/trials/trial_runner.h"

#include "jobs/check/check_job.h"

namespace kp {

TrialRunner::TrialRunner(const DeviceEntry& device, RunJob::Options options, Way way)
    : m_options(std::move(options)), m_link(device, nullptr), m_way(way) {}

TrialRun TrialRunner::run(Project project, const Trial& trial, const Reference& reference) {
    trial.applyTo(project.setup);
    TrialRun run;
    Outcome& outcome = run.outcome;
    if (m_way == Way::Plain) {
        run.job = std::make_unique<RunJob>(m_analyser, m_link, std::move(project), m_options);
        if (run.job->prepare())
            run.job->run();
        run.project = run.job->project();
        outcome = run.job->outcome();
    } else {
        CheckJob job(m_analyser, m_link, std::move(project), m_options);
        if (job.prepare())
            job.run();
        run.project = job.plainJob().project();
        outcome = job.outcome();
    }
    if (outcome.run && !outcome.stopped && outcome.status <= Status::Fault && !outcome.run->memorySuspect)
        examine(outcome, m_options.stop, [&] { run.doubts = reference.judge(outcome); });
    if (outcome.runner)
        outcome.runner->takePrinted();
    return run;
}

std::optional<Timing> TrialRunner::time(TrialRun& run, Seconds budget, std::optional<double> toBeat) const {
    if (!run.outcome.run || run.outcome.stopped || run.outcome.status != Status::Ok)
        return std::nullopt;
    RunJob& job = *run.job;
    std::optional<Timing> timing;
    if (job.attempt(Activity::Kernel, [&] { run.outcome.runner->ask(LoadPlan{*run.outcome.plan}, m_options.timeout); }))
        timing = job.measure(budget, toBeat);
    if (!timing)
        run.outcome = job.outcome();
    return timing;
}

} // namespace kp
