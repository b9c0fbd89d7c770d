#include "jobs/check/check_job.h"

#include "base/lists.h"
#include "jobs/run/type_check.h"

#include <condition_variable>

namespace kp {
namespace {

RunJob::Options withUsage(RunJob::Options options) {
    options.withUsage = true;
    return options;
}

/// Returns the findings that it heard of last.
Messages follow(Peer& runner, const CheckJob::Progress& tell, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    Messages findings;
    try {
        while (!std::condition_variable_any().wait_for(lock, stop, std::chrono::milliseconds(100),
                                                       [&] { return stop.stop_requested(); }))
            if (const CheckProgress latest = runner.askUntil(stop, ReadCheckProgress{}); latest.groups > 0) {
                tell(latest);
                findings = latest.findings;
            }
    } catch (const Failure&) {
        return findings; // The run tells why the runner has gone.
    }
    return findings;
}

} // namespace

CheckJob::CheckJob(AnalyserClient& analyser, DeviceLink& device, Project project, RunJob::Options options)
    : m_analyser(analyser), m_device(device), m_options(withUsage(std::move(options))),
      m_job(analyser, device, std::move(project), m_options) {}

bool CheckJob::prepare(bool compilesAhead) {
    const auto buildCopy = [&] {
        Peer& runner = *m_job.outcome().runner;
        // The copy's macros are expanded, so Clang must take the branches that the driver would.
        const ProgramSource& source = m_job.source();
        m_device.setDriverMacros(source.options, probeDriverMacros(runner, source, m_options.timeout));
        const SourcePoint view = pointIn(source, &m_device, {});
        AddProbes request{view.source, view.target};
        forEachStep(m_job.outcome().plan->steps, [&](const StepPlan& step) {
            if (step.launch() && !contains(request.kernels, step.launch()->kernel))
                request.kernels.push_back(step.launch()->kernel);
        });
        runner.ask(PrepareCheck{*m_analyser.addProbes(request, m_options.timeout, m_options.stop), compilesAhead},
                   m_options.timeout);
    };
    const bool isReady = m_job.attempt(Activity::Build, [&] { m_analyser.startInstrumenter(); }) && m_job.prepare() &&
                         m_job.attempt(Activity::Build, buildCopy);
    m_outcome = m_job.outcome();
    return isReady;
}

void CheckJob::run(bool isQuick, const Progress& tell) {
    Messages findingsSoFar;
    {
        const std::jthread follower([&, runner = m_outcome.runner](const std::stop_token& stop) {
            findingsSoFar = follow(*runner, tell, stop);
        });
        m_job.run({.check = isQuick ? Run::Check::FirstAndLastGroup : Run::Check::Whole});
    }
    std::optional<CheckReport> report;
    if (m_job.outcome().run && !m_job.outcome().stopped && m_job.outcome().runner->isAlive())
        m_job.attempt(Activity::Kernel, [&] { report = m_outcome.runner->ask(ReadCheckReport{}, m_options.timeout); });
    m_outcome = m_job.outcome();
    m_outcome.check = std::move(report);
    for (Message& message : m_outcome.messages)
        std::erase_if(message.fixes, [](const Fix& fix) { return fix.as<Fix::Check>() != nullptr; });
    if (!m_outcome.run)
        append(m_outcome.messages, findingsSoFar);
    if (m_outcome.status == Status::Timeout && !isQuick)
        m_outcome.messages.push_back(
            {Severity::Note,
             "A check takes longer than a run. Try smaller sizes, or a quick check of the first and last group."});
}

} // namespace kp
