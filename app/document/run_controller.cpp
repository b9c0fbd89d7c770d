#include "document/run_controller.h"

#include "base/lists.h"
#include "setup/guessing/inference.h"
#include "setup/program_source.h"

namespace kp {
namespace {

enum Tag { Preparing = 1, Warming };

/// A run that takes longer is ended for the sake of a newer one.
constexpr int patienceMilliseconds = 300;
constexpr Seconds analysisTimeout{20};

} // namespace

RunController::Work RunController::runWork(const Run& request) {
    return [request](Context& context) {
        RunJob job(context.analyser, context.device, context.project, context.options);
        if (job.prepare())
            job.run(request);
        return job.outcome();
    };
}

RunController::RunController() {
    m_watchTimer.setInterval(50);
    connect(&m_watchTimer, &QTimer::timeout, this, &RunController::watchRun);
    m_idleTimer.setSingleShot(true);
    m_idleTimer.setInterval(100);
    connect(&m_idleTimer, &QTimer::timeout, this, [this] {
        if (m_lane && !isRunning())
            m_lane->worker.post(Warming, [link = &m_lane->link] {
                try {
                    link->warmUp();
                } catch (const Failure&) {
                    return; // The next job meets the same failure, and reports it.
                }
            });
    });
}

RunController::~RunController() {
    m_closing = true;
    m_preparations.request_stop();
    stop();
    m_analyser.interrupt();
}

void RunController::setDevice(const DeviceEntry& device, const std::shared_ptr<Peer>& runner) {
    abandon();
    m_lane = &m_lanes.try_emplace(device.id + '\n' + join(device.command, " "), device, runner).first->second;
}

void RunController::submit(Request request) {
    Job job{std::move(request), ++m_lastNumber, m_lane, m_preparations.get_token()};
    if (!job.lane)
        job.request.work = nullptr;
    if (job.request.work) {
        job.stop = m_runs[job.number].get_token();
        job.isOnlyRun = m_runs.size() == 1;
        m_newestRun = job.number;
        m_analyses.post(Preparing, [] {});
        m_watchTimer.start();
        emit runningChanged();
    }
    m_analyses.post(job.request.work ? 0 : Preparing, [this, job] { analyse(job); });
}

void RunController::stop() {
    if (isRunning()) // A run may be waiting behind a build that never ends.
        std::exchange(m_preparations, {}).request_stop();
    for (auto& [number, source] : m_runs)
        source.request_stop();
}

void RunController::abandon() {
    stop();
    m_abandonedUpTo = m_lastNumber;
}

void RunController::report(int number, std::function<void()> work) {
    m_inbox.send([this, number, work = std::move(work)] {
        if (number > m_abandonedUpTo)
            work();
    });
}

void RunController::analyse(Job job) {
    Request& request = job.request;
    const bool isRun = request.work != nullptr;
    if (m_closing || (isRun && job.number < m_newestRun))
        return m_inbox.send([this, number = job.number] { endRun(number); });
    try {
        ProgramSource source = programSourceOf(request.project);
        if (job.isOnlyRun) // The driver builds while Clang reads. Behind other runs, such builds would pile up.
            job.lane->link.runner()->send(Build{source});
        const auto analysis = analyseProject(m_analyser, request.project, source, job.lane ? &job.lane->link : nullptr,
                                             true, analysisTimeout);
        const bool isSound = !hasErrors(analysis->diagnostics);
        if (isSound || isRun) {
            followSource(request.live, analysis->kernels);
            request.project.setup = request.live.setup = completed(request.live.setup, *analysis);
        }
        report(job.number, [=, this, revision = request.revision, live = request.live] {
            emit analysed(revision, live, analysis,
                          mapped(source.headers, [](const SourceText& header) { return header.path; }));
        });
        if (!isSound && request.isTyping && !isRun)
            return;
    } catch (const std::exception&) {
        // The job below meets the same failure, and reports it.
    }
    if (!job.lane)
        return;
    if (isRun)
        job.lane->worker.post(Preparing, [] {});
    job.lane->worker.post(isRun ? 0 : Preparing, [this, job] { perform(job); });
}

void RunController::perform(Job job) {
    const int number = job.number;
    const bool isRun = job.request.work != nullptr;
    Context context{m_analyser,
                    job.lane->link,
                    std::move(job.request.project),
                    {.withUsage = true, .stop = job.stop},
                    job.request.revision};
    context.options.progress = [&](RunJob::Stage stage, const Outcome& outcome) {
        report(number, [=, this, revision = context.revision] {
            if (stage == RunJob::Stage::Planned)
                emit planned({outcome, revision, isRun});
            else if (stage == RunJob::Stage::Ran)
                emit ran({outcome, revision, isRun});
            if (stage != RunJob::Stage::Built || !isRun)
                return;
            m_launchedRunner = outcome.runner;
            m_launchedNumber = number;
            m_sinceLaunch.start();
            emit launched();
        });
    };
    Outcome outcome{.stopped = true};
    if (!job.stop.stop_requested() && isRun && number == m_newestRun) {
        outcome = job.request.work(context);
    } else if (!job.stop.stop_requested() && !isRun) {
        RunJob preparing(context.analyser, context.device, context.project, context.options);
        if (preparing.prepare())
            preparing.compileAhead();
        outcome = preparing.outcome();
    }
    // Taken here, as the next run may print before the GUI thread comes to this one's end.
    const std::string rest = outcome.runner && isRun ? outcome.runner->takePrinted() : "";
    report(number, [=, this, revision = context.revision] {
        if (!rest.empty())
            emit printed(rest);
        if (!outcome.stopped || number == m_newestRun)
            emit finished({outcome, revision, isRun});
    });
    m_inbox.send([this, number] { endRun(number); });
}

void RunController::endRun(int number) {
    m_idleTimer.start();
    if (number == m_launchedNumber)
        m_launchedRunner = nullptr;
    if (m_runs.erase(number) == 0 || isRunning())
        return;
    m_watchTimer.stop();
    emit runningChanged();
}

void RunController::watchRun() {
    if (!m_launchedRunner || m_launchedNumber <= m_abandonedUpTo || m_sinceLaunch.elapsed() < m_watchTimer.interval())
        return;
    if (const std::string text = m_launchedRunner->takePrinted(); !text.empty())
        emit printed(text);
    if (m_launchedNumber < m_newestRun && m_sinceLaunch.elapsed() > patienceMilliseconds)
        m_runs.at(m_launchedNumber).request_stop();
}

} // namespace kp
