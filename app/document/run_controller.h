#pragma once

#include "base/worker.h"
#include "document/inbox.h"
#include "jobs/run/run_job.h"
#include "setup/follow_source.h"

#include <QElapsedTimer>
#include <QTimer>

namespace kp {

/// Does the window's requests on worker threads, and reports on the GUI thread, which never waits. Each request has a
/// number; a newer one takes the place of a waiting one, and answers that come too late are dropped.
class RunController : public QObject {
    Q_OBJECT

public:
    /// What a job's worker thread may use.
    struct Context {
        AnalyserClient& analyser;
        DeviceLink& device;
        Project project;
        RunJob::Options options;
        int revision; ///< Of the project. Work that takes up a newer one sets this too.
    };
    /// Takes a project to an outcome, on the device's thread.
    using Work = std::function<Outcome(Context&)>;

    struct Request {
        Project project;
        LiveSetup live;
        int revision = 0;      ///< Of the text and the setup. It comes back with each answer.
        Work work;             ///< What the user asked to run. Without it, the project is only planned and built.
        bool isTyping = false; ///< Nothing is then done with text in which Clang sees errors.
    };

    struct Report {
        Outcome outcome;
        int revision = 0;
        bool isRun = false;
    };

    static Work runWork(const Run& request);

    RunController();
    ~RunController() override;

    void setDevice(const DeviceEntry& device, const std::shared_ptr<Peer>& runner);
    const DeviceLink* device() const { return m_lane ? &m_lane->link : nullptr; }
    void submit(Request request);
    /// Ends the runs that are under way or waiting.
    void stop();
    /// As stop(), and nothing that was submitted so far is reported.
    void abandon();
    bool isRunning() const { return !m_runs.empty(); }

signals:
    /// `live` is the request's setup, fitted to the source.
    void analysed(int revision, const kp::LiveSetup& live, const std::shared_ptr<const kp::Analysis>& analysis,
                  const kp::Strings& headers);
    void planned(const kp::RunController::Report& report);
    void launched();
    void ran(const kp::RunController::Report& report);
    void finished(const kp::RunController::Report& report);
    void printed(const std::string& text);
    void runningChanged();

private:
    struct Lane {
        Lane(const DeviceEntry& device, std::shared_ptr<Peer> runner) : link(device, std::move(runner)) {}

        DeviceLink link;
        Worker worker;
    };
    struct Job {
        Request request;
        int number;
        Lane* lane;
        std::stop_token stop;
        bool isOnlyRun = false;
    };

    void analyse(Job job);
    void perform(Job job);
    /// Does `work` on the GUI thread, unless job `number` has been abandoned by then.
    void report(int number, std::function<void()> work);
    void endRun(int number);
    void watchRun();

    int m_lastNumber = 0;
    int m_abandonedUpTo = 0;
    std::map<int, std::stop_source> m_runs;
    std::atomic<int> m_newestRun = 0;
    std::stop_source m_preparations;
    std::atomic<bool> m_closing = false;
    std::shared_ptr<Peer> m_launchedRunner;
    int m_launchedNumber = 0;
    QElapsedTimer m_sinceLaunch;
    QTimer m_watchTimer;
    QTimer m_idleTimer;
    Lane* m_lane = nullptr;

    Inbox m_inbox;
    AnalyserClient m_analyser;
    std::map<std::string, Lane> m_lanes;
    Worker m_analyses;
};

} // namespace kp
