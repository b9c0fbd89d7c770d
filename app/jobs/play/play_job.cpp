#include "jobs/play/play_job.h"

#include "base/lists.h"
#include "setup/display/controls.h"
#include "setup/program_source.h"

namespace kp {
namespace {

/// A version that has been prepared.
struct Cast {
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

struct PlayJob::Stage {
    AnalyserClient& analyser;
    DeviceLink& device;
    RunJob::Options options;
    int& revision;
    Cast present;
    Cast understudy; ///< The version before, until the present one has played a frame.
    std::optional<Version> building;
    Peer::Ticket<BuildResult> build;

    Cast prepare(const Version& version) {
        Cast cast{std::make_unique<RunJob>(analyser, device, version.project, options),
                  planFrame(version.project.setup), version.revision};
        revision = version.revision;
        cast.job->prepare();
        return cast;
    }
    const Outcome& outcome() const { return present.job->outcome(); }
};

Outcome PlayJob::play(AnalyserClient& analyser, DeviceLink& device, const Project& project, int& revision,
                      RunJob::Options options) {
    options.progress = [progress = options.progress](RunJob::Stage stage, const Outcome& outcome) {
        if (stage != RunJob::Stage::Ran)
            progress(stage, outcome);
    };
    Stage stage{analyser, device, options, revision};
    try {
        stage.present = stage.prepare({project, revision});
    } catch (const Failure& failure) {
        return failed(failure);
    }
    if (!keepsState(m_paused, stage.outcome()))
        restart();
    using Clock = std::chrono::steady_clock;
    for (auto due = Clock::now(); stage.outcome().status == Status::Ok && !stage.outcome().stopped;) {
        playFrame(stage);
        const std::optional<RunResult>& run = stage.outcome().run;
        if (stage.outcome().status != Status::Ok || !run || !run->nextStep || run->frame.nan || onlyResets)
            break;
        if (!show(stage.outcome(), options.stop))
            break;
        due = std::max(due + std::chrono::duration_cast<Clock::duration>(period), Clock::now());
        std::this_thread::sleep_until(due);
        considerOffer(stage);
    }
    Outcome outcome = stage.outcome();
    outcome.stopped |= options.stop.stop_requested();
    if (outcome.run) // Its times are only those of the last frame.
        outcome.run->isWholeRun = false;
    return outcome;
}

void PlayJob::playFrame(Stage& stage) {
    FrameRule frame = stage.present.frame;
    frame.pausesAtNaN = m_pausesAtNaN;
    frame.passes = onlyResets ? 0 : frame.passes;
    stage.present.job->run({.from = m_from.exchange(Run::From::Present), .frame = frame});
    Cast understudy = std::exchange(stage.understudy, {});
    const Status status = stage.outcome().status;
    if (!understudy.job || (status != Status::Invalid && status != Status::Unsupported))
        return;
    // The device refused the new version's launch, so nothing of it has run.
    fallBack(stage, understudy.job->project(), understudy.revision, Outcome(stage.outcome()));
    if (stage.outcome().status == Status::Ok)
        playFrame(stage);
}

bool PlayJob::show(const Outcome& outcome, const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    m_isHeld = true;
    lock.unlock();
    m_listener.framed(outcome);
    lock.lock();
    return m_changed.wait(lock, stop, [&] { return !m_isHeld || m_pauses; }) && !m_pauses;
}

void PlayJob::considerOffer(Stage& stage) {
    Peer& runner = *stage.outcome().runner;
    try {
        if (!stage.building) {
            std::unique_lock lock(m_mutex);
            stage.building = std::exchange(m_offered, std::nullopt);
            lock.unlock();
            if (!stage.building)
                return;
            stage.build = runner.send(Build{programSourceOf(stage.building->project)}, stage.options.stop);
        }
        // A slider's change needs no build, so its answer is there at once; frames go on during a real one.
        if (stage.build.frame.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready)
            return;
        const BuildResult build = runner.wait(std::move(stage.build));
        if (build.succeeded)
            adopt(stage, *stage.building);
        else
            m_listener.rejected({.status = Status::BuildError, .messages = build.diagnostics, .build = build});
    } catch (const Failure& failure) {
        m_listener.rejected(failed(failure));
    }
    stage.building.reset();
}

void PlayJob::adopt(Stage& stage, const Version& version) {
    Cast next = stage.prepare(version);
    const Outcome& outcome = next.job->outcome();
    if (outcome.status != Status::Ok || outcome.stopped)
        return fallBack(stage, stage.present.job->project(), stage.present.revision, outcome);
    if (!keepsState(stage.outcome(), outcome))
        restart();
    stage.understudy = std::exchange(stage.present, std::move(next));
}

void PlayJob::fallBack(Stage& stage, const Project& project, int revision, const Outcome& rejected) {
    const std::shared_ptr<Peer> runner = stage.outcome().runner;
    stage.present = stage.prepare({project, revision});
    if (stage.outcome().runner != runner)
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
