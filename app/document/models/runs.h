#pragma once

#include "document/devices/runner_pool.h"
#include "document/models/fitting.h"
#include "jobs/run/run_job.h"

#include <QElapsedTimer>

namespace kp {

class SourceModel;

/// What a run's work may use, on the device's thread.
struct RunContext {
    AnalyserClient& analyser;
    DeviceLink& device;
    const Job& job;
    Project project;
    RunJob::Options options;
    int revision; ///< Of the project. Work that takes up a newer one sets this too.
};

/// Something that launches the source's kernels: a run, a check, a watch or Play.
struct RunRequest {
    std::function<Outcome(RunContext&)> work;
    QString underWay; ///< The notice, once the kernels are launched.
    bool isCheck = false;
    bool followsEdits = false; ///< It takes up edits as it goes, and shows its own values.
    /// When the outcome has been shown.
    std::function<void(const Outcome&)> ended;
};

/// The loop from edit to result for one source: it prepares while the user pauses, runs when asked, and hands what
/// comes of both to the source's results.
class Runs : public QObject {
    Q_OBJECT

public:
    explicit Runs(SourceModel& source);
    ~Runs() override;

    void run(Run request = {});
    /// Does one launch: the next if a run is paused, else the first.
    void step();
    /// It follows the run under way, which is ended if it takes long. False if it cannot start, and the notice says
    /// why.
    bool start(const RunRequest& request);

    bool isRunning() const { return m_runs.isBusy(); }
    /// The run that Continue and Play would go on from, if one is paused.
    const Outcome& paused() const { return m_paused; }
    /// Null until the source has worked on one.
    const DeviceLink* device() const { return m_slot ? &m_slot->link : nullptr; }
    /// " on DEVICE", for a notice.
    QString onDevice() const;

    void noteEdit(bool isTyping);
    void comeForward();
    void goBehind();
    void changeDevice();
    /// Ends the runs, and gives the runner back.
    void leaveDevice();

signals:
    /// Another run takes the place of whatever was running or paused.
    void starting();
    void finished(const kp::Outcome& outcome, bool isCurrent);
    void runningChanged();

private:
    enum class Reason {
        Typing, ///< Nothing is built from text in which Clang sees errors.
        Change,
        NewRunner, ///< The plan is loaded again, which is no news.
    };

    void endPause();
    void prepare(Reason reason);
    bool refusesBrokenSetup();
    void takeSlot();
    void analyseAside(IfBroken ifBroken);
    /// Fits the setup to the source, and does the request's work. `answer` gets the outcome and its revision.
    JobTracker::Work onDeviceThread(RunRequest request, std::optional<Reason> preparing,
                                    std::function<void(const Outcome&, int)> answer);
    void takeStage(const RunRequest& request, RunJob::Stage stage, const Outcome& outcome, int revision);
    void takePreparation(Reason reason, const Outcome& outcome, int revision);
    void takeEnd(const RunRequest& request, const Outcome& outcome, int revision);
    void showProblems(const Outcome& outcome);
    void watchLaunched();
    void warmUp();

    /// The run whose kernels are on the device.
    struct Launched {
        std::shared_ptr<Peer> runner;
        bool followsEdits = false;
        QElapsedTimer age;
    };

    SourceModel& m_source;
    RunnerSlot* m_slot = nullptr;
    std::optional<Launched> m_launched;
    std::weak_ptr<Peer> m_ranOn; ///< Its buffers hold what this source's last run left.
    Outcome m_paused;
    bool m_expectsCheck = false;                   ///< The last run was one, so the next is prepared as one.
    std::optional<Reason> m_owed = Reason::Change; ///< The preparation that the text still needs.
    QTimer m_typingPause;
    QTimer m_watchTimer;
    QTimer m_idleTimer;
    JobTracker m_analyses;
    JobTracker m_preparations;
    JobTracker m_warmings;
    JobTracker m_runs;
};

} // namespace kp
