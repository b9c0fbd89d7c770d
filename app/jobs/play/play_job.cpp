#include "jobs/play/play_job.h"

#include "base/lists.h"
#include "setup/display/controls.h"
#include "setup/program_source.h"

namespace kp {
namespace {

struct PreparedVersion {
    std::unique_ptr<RunJob> job;
    FrameRule frame;
    int revision = 0;
};

/// Whether all buffers that both have still hold what they held.
bool keepsState(const Outcome& before, const Outcome& after) {
    const auto keepsStorage = [&](const BufferPlan& buffer) {
        const BufferPlan* old = findNamed(before.plan->buffers, buffer.name);
        return !old || old->storage == buffer.storage;
    };
    return before.plan && after.plan && before.runner == after.runner &&
           std::ranges::all_of(after.plan->buffers, keepsStorage);
}

Outcome failed(const Failure& failure) {
    Outcome outcome;
    outcome.add(failure);
    return outcome;
}

} // namespace

/// What one call of play() works with.
struct PlayJob::Session {
    AnalyserClient& analyser;
    DeviceLink& device;
    RunJob::Options options;
    int& revision;
    PreparedVersion present;
    PreparedVersion previous; ///< The version before, until the present one has played a frame.
    std::optional<Version> building;
    Peer::Ticket<BuildResult> build;

    PreparedVersion prepare(const Version& version) {
        PreparedVersion prepared{std::make_unique<RunJob>(analyser, device, version.project, options),
                                 planFrame(version.project.setup), version.revision};
        revision = version.revision;
        prepared.job->prepare();
        return prepared;
    }
    const Outcome& outcome() const { return present.job->outcome(); }
};

Outcome PlayJob::play(AnalyserClient& analyser, DeviceLink& device, const Project& project, int& revision,
                      RunJob::Options options) {
    options.progress = [progress = options.progress](RunJob::Stage stage, const Outcome& outcome) {
        if (stage != RunJob::Stage::Ran)
            progress(stage, outcome);
    };
    Session session{analyser, device, options, revision};
    try {
        session.present = session.prepare({project, revision});
    } catch (const Failure& failure) {
        return failed(failure);
    }
    if (!keepsState(m_paused, session.outcome()))
        restart();
    using Clock = std::chrono::steady_clock;
    for (auto due = Clock::now(); session.outcome().status == Status::Ok && !session.outcome().stopped;) {
        playFrame(session);
        const std::optional<RunResult>& run = session.outcome().run;
        if (session.outcome().status != Status::Ok || !run || !run->nextStep || run->frame.nan || onlyResets)
            break;
        if (!show(session.outcome(), options.stop))
            break;
        due = std::max(due + std::chrono::duration_cast<Clock::duration>(period), Clock::now());
        std::this_thread::sleep_until(due);
        considerOffer(session);
    }
    Outcome outcome = session.outcome();
    outcome.stopped |= options.stop.stop_requested();
    if (outcome.run) // Its times are only those of the last frame.
        outcome.run->isWholeRun = false;
    return outcome;
}

void PlayJob::playFrame(Session& session) {
    FrameRule frame = session.present.frame;
    frame.pausesAtNaN = m_pausesAtNaN;
    frame.passes = onlyResets ? 0 : frame.passes;
    session.present.job->run({.from = m_from.exchange(Run::From::Present), .frame = frame});
    PreparedVersion previous = std::exchange(session.previous, {});
    const Status status = session.outcome().status;
    if (!previous.job || (status != Status::Invalid && status != Status::Unsupported))
        return;
    // The device refused the new version's launch, so nothing of it has run.
    fallBack(session, previous.job->project(), previous.revision, Outcome(session.outcome()));
    if (session.outcome().status == Status::Ok)
        playFrame(session);
}

bool PlayJob::show(const Outcome& outcome, const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    m_isHeld = true;
    lock.unlock();
    m_listener.framed(outcome);
    lock.lock();
    return m_changed.wait(lock, stop, [&] { return !m_isHeld || m_pauses; }) && !m_pauses;
}

void PlayJob::considerOffer(Session& session) {
    Peer& runner = *session.outcome().runner;
    try {
        if (!session.building) {
            std::unique_lock lock(m_mutex);
            session.building = std::exchange(m_offered, std::nullopt);
            lock.unlock();
            if (!session.building)
                return;
            session.build = runner.send(Build{programSourceOf(session.building->project)}, session.options.stop);
        }
        // A slider's change needs no build, so its answer is there at once; frames go on during a real one.
        if (session.build.frame.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready)
            return;
        const BuildResult build = runner.wait(std::move(session.build));
        if (build.succeeded)
            adopt(session, *session.building);
        else
            m_listener.rejected({.status = Status::BuildError, .messages = build.diagnostics, .build = build});
    } catch (const Failure& failure) {
        m_listener.rejected(failed(failure));
    }
    session.building.reset();
}

void PlayJob::adopt(Session& session, const Version& version) {
    PreparedVersion next = session.prepare(version);
    const Outcome& outcome = next.job->outcome();
    if (outcome.status != Status::Ok || outcome.stopped)
        return fallBack(session, session.present.job->project(), session.present.revision, outcome);
    if (!keepsState(session.outcome(), outcome))
        restart();
    session.previous = std::exchange(session.present, std::move(next));
}

void PlayJob::fallBack(Session& session, const Project& project, int revision, const Outcome& rejected) {
    const std::shared_ptr<Peer> runner = session.outcome().runner;
    session.present = session.prepare({project, revision});
    if (session.outcome().runner != runner)
        restart();
    m_listener.rejected(rejected);
}

void PlayJob::offer(Version version) {
    const std::lock_guard lock(m_mutex);
    m_offered = std::move(version);
}

void PlayJob::release() {
    const std::lock_guard lock(m_mutex);
    m_isHeld = false;
    m_changed.notify_all();
}

void PlayJob::restart() {
    m_from = Run::From::Init;
}

void PlayJob::pause() {
    const std::lock_guard lock(m_mutex);
    m_pauses = true;
    m_changed.notify_all();
}

} // namespace kp
