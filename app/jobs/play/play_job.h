#pragma once

#include "jobs/run/run_job.h"

#include <condition_variable>

namespace kp {

/// Runs a looping setup a frame at a time. One thread plays, and any other may steer.
class PlayJob {
public:
    /// The project as it was after some edit.
    struct Version {
        Project project;
        int revision = 0;
    };
    /// Called on the thread that plays.
    struct Listener {
        std::function<void(const Outcome&)> rejected; ///< A version does not work, and the one before plays on.
        std::function<void(const Outcome&)> framed;   ///< The next frame then waits for release().
    };

    /// It goes on from `paused` if that is a run whose buffers are still there, and otherwise from the start.
    explicit PlayJob(Outcome paused) : m_paused(std::move(paused)) {}

    /// Returns when paused or stopped, or when the steps end or fail. The runner keeps its place for a later job.
    /// `revision` is that of `project`, and is kept as that of the version which plays.
    Outcome play(AnalyserClient& analyser, DeviceLink& device, const Project& project, int& revision,
                 RunJob::Options options, Listener listener);

    /// Takes the present version's place between two frames, once it has been built. The buffers stay as they are.
    void offer(Version version);
    /// The last frame has been shown.
    void release();
    void restart();
    /// After the frame under way, or the first.
    void pause();
    void setPausesAtNaN(bool pauses) { m_pausesAtNaN = pauses; }

    /// Does only the steps before the loop, and pauses.
    bool onlyResets = false;
    /// Frames come no closer than this.
    Seconds period{1.0 / 60};

private:
    struct Playing;

    void considerOffer(Playing& playing);
    void adopt(Playing& playing, const Version& version);
    /// Gives the runner the plan of a version that worked once more.
    void fallBack(Playing& playing, const Project& project, int revision, const Outcome& rejected);
    void playFrame(Playing& playing);
    /// Waits until the frame has been shown. False if playing is to end.
    bool show(const Outcome& outcome, const std::stop_token& stop);

    Outcome m_paused;
    std::atomic<Run::From> m_from = Run::From::Present;
    Listener m_listener;
    std::atomic<bool> m_pausesAtNaN = false;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::optional<Version> m_offered;
    bool m_isHeld = false;
    bool m_pauses = false;
};

} // namespace kp
