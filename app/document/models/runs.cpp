#include "document/models/runs.h"

#include "document/models/run_notice.h"
#include "document/models/workbench.h"
#include "document/qt_text.h"
#include "jobs/check/check_job.h"
#include "setup/program_source.h"

namespace kp {
namespace {

/// A pause in typing this long starts the analysis and the build.
constexpr int typingPause = 150;
/// A run that takes longer is ended for the sake of a newer one.
constexpr int patienceWithRuns = 300;

Outcome prepareOnly(RunContext& context) {
    RunJob job(context.analyser, context.device, context.project, context.options);
    if (job.prepare())
        job.compileAhead();
    return job.outcome();
}

Outcome prepareCheck(RunContext& context) {
    CheckJob job(context.analyser, context.device, context.project, context.options);
    job.prepare(/*compilesAhead=*/true);
    return job.outcome();
}

} // namespace

Runs::Runs(SourceModel& source) : m_source(source), m_analyses(source.workbench().analysisThread()) {
    source.track(m_runs);
    m_typingPause.setSingleShot(true);
    m_typingPause.callOnTimeout(this, &Runs::endPause);
    m_watchTimer.setInterval(50);
    m_watchTimer.callOnTimeout(this, &Runs::watchLaunched);
    m_idleTimer.setSingleShot(true);
    m_idleTimer.setInterval(100);
    m_idleTimer.callOnTimeout(this, &Runs::warmUp);
    connect(&m_runs, &JobTracker::busyChanged, this, &Runs::runningChanged);
}

Runs::~Runs() {
    m_analyses.drop();
    m_preparations.drop();
    m_runs.disconnect();
    m_runs.stop();
    if (m_slot)
        m_source.workbench().runners().giveBack(*m_slot);
}

QString Runs::onDevice() const {
    const DeviceEntry* chosen = m_source.workbench().devices().chosen();
    return chosen ? " on " + qs(chosen->label()) : QString();
}

void Runs::run(Run request) {
    m_source.whenDevicesAreListed([this, request]() mutable {
        takeSlot();
        if (const auto runner = m_ranOn.lock(); !runner || !runner->isAlive())
            request.from = Run::From::Init;
        const auto work = [request](RunContext& context) {
            RunJob job(context.analyser, context.device, context.project, context.options);
            if (job.prepare())
                job.run(request);
            return job.outcome();
        };
        start({work, "Running" + onDevice() + "…"});
    });
}

void Runs::step() {
    if (!m_paused.run)
        return run({.until = Run::Until::NextLaunch});
    const bool isEndless = m_paused.run->frame.passes > 0 && m_source.setup()->setup().play.isEndless;
    run({.from = Run::From::Present, .until = Run::Until::NextLaunch, .frame = FrameRule{UINT64_MAX, isEndless}});
}

bool Runs::start(const RunRequest& request) {
    if (refusesBrokenSetup())
        return false;
    takeSlot();
    if (!m_slot) {
        prepare(Reason::Change);
        takeEnd({}, Outcome::of({Status::Unsupported, adviceOnNoDevice(m_source.workbench().devices().catalogue())}),
                m_source.revision());
        return false;
    }
    m_source.workbench().devices().keepChoice();
    m_typingPause.stop();
    m_owed.reset();
    m_paused = {};
    m_expectsCheck = request.isCheck;
    emit starting();
    m_source.results().outdate();
    m_source.say("Building…", Mood::Busy);
    analyseAside(IfBroken::Fit);
    m_preparations.follow(nullptr);
    m_runs.follow(onDeviceThread(request, std::nullopt, [this, request](const Outcome& outcome, int revision) {
        takeEnd(request, outcome, revision);
    }));
    return true;
}

void Runs::noteEdit(bool isTyping) {
    m_owed = isTyping && (!m_typingPause.isActive() || m_owed == Reason::Typing) ? Reason::Typing : Reason::Change;
    if (m_source.isInFront())
        m_typingPause.start(isTyping ? typingPause : 0);
    if (!m_launched || !m_launched->followsEdits)
        m_source.results().outdate();
}

void Runs::endPause() {
    const bool isPlaying = m_launched && m_launched->followsEdits;
    if (m_source.workbench().isLive() && !isPlaying)
        run();
    else
        prepare(m_owed.value_or(Reason::Change));
}

void Runs::comeForward() {
    if (m_slot)
        m_source.workbench().runners().favour(*m_slot);
    if (m_owed)
        prepare(m_owed == Reason::NewRunner ? Reason::NewRunner : Reason::Change);
}

void Runs::goBehind() {
    m_typingPause.stop();
    if (m_source.results().state() == Results::State::None && !isRunning()) {
        // With nothing to keep, it leaves its warm runner to the next source.
        m_analyses.drop();
        const bool isPrepared = !m_owed && m_source.results().log() && !m_preparations.isBusy();
        leaveDevice();
        m_owed = isPrepared ? Reason::NewRunner : Reason::Change;
    }
}

void Runs::changeDevice() {
    m_source.problems().outdate(false);
    prepare(Reason::Change);
}

void Runs::leaveDevice() {
    if (isRunning())
        m_source.say("Stopped", Mood::Quiet);
    m_launched.reset();
    m_ranOn.reset();
    m_paused = {};
    if (m_preparations.isBusy() && !m_owed)
        m_owed = Reason::Change;
    m_preparations.drop();
    m_runs.stop();
    m_runs.drop();
    if (RunnerSlot* slot = std::exchange(m_slot, nullptr))
        m_source.workbench().runners().giveBack(*slot);
    m_source.results().giveUpBuffers();
}

void Runs::takeSlot() {
    Workbench& workbench = m_source.workbench();
    const DeviceEntry* chosen = workbench.devices().chosen();
    if (!chosen || (m_slot && m_slot->link.device().isSameAs(*chosen)))
        return;
    if (m_slot) {
        m_source.say({}, Mood::Quiet);
        leaveDevice();
    }
    m_source.results().outdate();
    m_slot = &workbench.runners().take(*chosen);
    m_preparations.moveTo(m_slot->thread);
    m_runs.moveTo(m_slot->thread);
    m_warmings.moveTo(m_slot->thread);
}

bool Runs::refusesBrokenSetup() {
    const std::optional<Failure>& problem = m_source.setup()->problem();
    if (problem)
        takeEnd({}, Outcome::of(*problem), m_source.revision());
    return problem.has_value();
}

void Runs::prepare(Reason reason) {
    m_typingPause.stop();
    m_owed = reason;
    if (!m_source.setup() || !m_source.isInFront() || refusesBrokenSetup())
        return;
    takeSlot();
    analyseAside(IfBroken::Leave);
    if (!m_slot)
        return;
    m_owed.reset();
    m_preparations.follow(onDeviceThread(
        {m_expectsCheck ? prepareCheck : prepareOnly}, reason,
        [this, reason](const Outcome& outcome, int revision) { takePreparation(reason, outcome, revision); }));
}

void Runs::analyseAside(IfBroken ifBroken) {
    // The device's thread does it first thing, but the diagnostics must not wait while that is busy.
    if (m_slot && !m_preparations.isBusy() && !isRunning())
        return m_analyses.drop();
    m_analyses.start([this, ifBroken, &analyser = m_source.workbench().analyser(),
                      device = m_slot ? &m_slot->link : nullptr, project = m_source.project(),
                      live = m_source.setup()->live(), revision = m_source.revision()](const Job& job) -> Delivery {
        return [this, revision,
                fitted = fitSource(analyser, project, programSourceOf(project), live, device, ifBroken, job.stop)] {
            m_source.takeAnalysis(revision, fitted);
        };
    });
}

JobTracker::Work Runs::onDeviceThread(RunRequest request, std::optional<Reason> preparing,
                                      std::function<void(const Outcome&, int)> answer) {
    return [this, request = std::move(request), preparing, answer = std::move(answer),
            &analyser = m_source.workbench().analyser(), &link = m_slot->link, project = m_source.project(),
            live = m_source.setup()->live(), revision = m_source.revision()](const Job& job) -> Delivery {
        RunContext context{analyser, link, job, project, {.withUsage = true, .stop = job.stop}, revision};
        context.options.progress = [&](RunJob::Stage stage, const Outcome& outcome) {
            if (stage == RunJob::Stage::Planned || !preparing)
                job.report([=, this, now = context.revision] { takeStage(request, stage, outcome, now); });
        };
        Outcome outcome{.stopped = true};
        std::shared_ptr<Peer> building;
        try {
            const ProgramSource source = programSourceOf(project);
            link.learnLanguage(source.options, {}, job.stop);
            if (!preparing && !job.stop.stop_requested()) { // The driver builds while Clang reads.
                building = link.runner();
                building->send(Build{source}, job.stop);
            }
            const FittedSource fitted = fitSource(analyser, project, source, live, &link,
                                                  preparing ? IfBroken::Leave : IfBroken::Fit, job.stop);
            building = nullptr;
            job.report([=, this] { m_source.takeAnalysis(revision, fitted); });
            if (preparing == Reason::Typing && hasErrors(fitted.analysis->diagnostics))
                return nullptr;
            context.project.setup = fitted.live.setup;
            if (!job.stop.stop_requested())
                outcome = request.work(context);
        } catch (const std::exception&) {
            if (building) // What was too much for Clang would be for the driver too.
                building->kill();
            if (!job.stop.stop_requested())
                outcome = Outcome::of(currentFailure());
        }
        // Taken here, as the next run may print before the GUI thread comes to this one's end.
        const std::string printed = outcome.runner && !preparing ? outcome.runner->takePrinted() : "";
        return [=, this, now = context.revision] {
            m_source.results().addPrinted(printed);
            m_idleTimer.start();
            answer(outcome, now);
        };
    };
}

void Runs::takeStage(const RunRequest& request, RunJob::Stage stage, const Outcome& outcome, int revision) {
    Results& results = m_source.results();
    if (stage == RunJob::Stage::Planned)
        return results.setPlan(outcome);
    if (stage == RunJob::Stage::Ran) {
        m_ranOn = outcome.run->isPartial ? nullptr : outcome.runner;
        const bool isCurrent = revision == m_source.revision();
        return results.setValues(outcome, isCurrent ? Results::State::Current : Results::State::Stale);
    }
    if (request.followsEdits)
        m_ranOn = outcome.runner;
    m_launched = {outcome.runner, request.followsEdits};
    m_launched->age.start();
    m_watchTimer.start();
    results.clearPrinted();
    m_source.say(request.underWay, Mood::Busy);
}

void Runs::watchLaunched() {
    if (!m_launched)
        return m_watchTimer.stop();
    m_source.results().addPrinted(m_launched->runner->takePrinted());
    if (m_runs.hasNewer() && m_launched->age.elapsed() > patienceWithRuns)
        m_runs.stopOldest();
}

void Runs::warmUp() {
    if (!m_slot || isRunning() || !m_source.isInFront())
        return;
    // If it fails, the next job meets the same failure, and reports it.
    m_warmings.start([&link = m_slot->link](const Job& job) {
        link.warmUp(job.stop);
        return nullptr;
    });
}

void Runs::showProblems(const Outcome& outcome) {
    if (!outcome.build)
        return;
    Messages located = outcome.messages;
    std::erase_if(located, [&](const Message& message) {
        return message.where.line == 0 || message.where.file == m_source.setup()->path();
    });
    m_source.problems().show(located);
}

void Runs::takePreparation(Reason reason, const Outcome& outcome, int revision) {
    if (revision != m_source.revision() || outcome.stopped)
        return;
    Results& results = m_source.results();
    results.setBuild(outcome);
    if (reason == Reason::NewRunner)
        return;
    showProblems(outcome);
    // What a run found stays in the log while the user mends it, unless there is something new to mend first.
    const bool logShowsRun = results.log() && (results.log()->run || results.log()->status == Status::Crashed);
    const bool isEmpty = outcome.analysis && outcome.analysis->kernels.empty() && outcome.status == Status::Invalid;
    if (!isEmpty && (outcome.status != Status::Ok || !logShowsRun))
        results.setLog(outcome);
}

void Runs::takeEnd(const RunRequest& request, const Outcome& outcome, int revision) {
    m_launched.reset();
    if (outcome.stopped && isRunning())
        return;
    Results& results = m_source.results();
    const bool isCurrent = revision == m_source.revision();
    const bool isPaused = outcome.run && outcome.run->nextStep && !outcome.stopped;
    m_paused = isPaused && !isRunning() ? outcome : Outcome();
    if (request.followsEdits && outcome.run && !outcome.stopped && outcome.status <= Status::Fault)
        results.setValues(outcome, isCurrent ? Results::State::Current : Results::State::Stale);
    else if (request.followsEdits || !outcome.run)
        results.outdate();
    else
        results.setVerdict(outcome);
    results.setLastRun(outcome); // Before the problems, as a check's margin changes the room that they have.
    results.setLog(outcome);
    if (isCurrent)
        showProblems(outcome);
    if (isCurrent)
        results.setBuild(outcome);
    if (!outcome.stopped || !m_source.isBusy()) {
        const Notice notice = noticeOf(outcome, onDevice());
        m_source.say(notice.text, notice.mood);
    }
    if (request.ended)
        request.ended(outcome);
    if ((outcome.stopped || (outcome.runner && !outcome.runner->isAlive())) && !m_owed && !m_preparations.isBusy())
        prepare(Reason::NewRunner);
    emit finished(outcome, isCurrent);
}

} // namespace kp
