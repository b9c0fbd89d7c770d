#pragma once

#include "document/run_controller.h"
#include "ui/window/problem_list.h"

#include <set>

namespace kp {

/// The loop from edit to result: it hands the open source to the controller, and the answers to the panes.
class Workbench : public QObject {
    Q_OBJECT

public:
    enum class Mood { Quiet, Busy, Good, Bad };
    enum class Activity { Run, Check, Watch, Play };

    explicit Workbench(Panes& panes);

    void run(Run request = {});
    void start(RunController::Work work, Activity activity);
    /// Does one launch: the next if a run is paused, else the first.
    void step();
    /// Ends the run, and all other work that has said that it is busy.
    void stop();
    void stopRun() { m_controller.stop(); }
    /// For work on a thread of its own, which should end on stopRequested().
    void setBusy(const QObject* worker, bool isBusy);
    bool isBusy() const { return isRunning() || !m_busy.empty(); }
    void setLive(bool isLive);
    void chooseDevice(const std::string& id);
    void openExample(const QString& path);
    void goTo(const Location& where);
    /// Applies the first fix of a problem on the caret's line.
    void fixAtCaret();

    int revision() const { return m_revision; }
    bool isRunning() const { return m_controller.isRunning(); }
    const DeviceLink* device() const { return m_controller.device(); }
    SetupDocument* setup() const { return m_view.document; }

signals:
    void statusChanged(const QString& text, kp::Workbench::Mood mood);
    void runningChanged();
    void stopRequested();
    /// Other work or another source takes the place of whatever was running or paused.
    void superseded();
    void deviceChanged();
    /// The results on show no longer belong to the text.
    void outdated();
    void finished(const kp::Outcome& outcome, bool isCurrent);
    void analysed(const std::shared_ptr<const kp::Analysis>& analysis);
    /// The chosen device has built the present text, or has failed to.
    void built(const kp::Outcome& outcome);
    void checkRequested(bool quick);

private:
    void switchSource();
    void edited(bool isTyping);
    void submit(RunController::Work work, bool isTyping = false);
    /// A setup that names a picture opens at it, and the next that names none at the table.
    void chooseResultPane(bool hasPicture);
    void chooseFirstDevice();
    bool isPlaying() const { return isRunning() && m_activity == Activity::Play; }
    void dimResults();
    void showResults(const Outcome& outcome, bool areCurrent);
    void showSetup();
    void showAnalysis(int revision, const LiveSetup& live, const std::shared_ptr<const Analysis>& analysis,
                      const Strings& headers);
    void showEnd(const RunController::Report& report);
    void showInLog(const Outcome& outcome);
    void showStatus(const Outcome& outcome);
    void applyFix(const Fix& fix);
    QString onDevice() const;

    Panes& m_panes;
    SetupView m_view;
    int m_revision = 0; ///< Counts the edits of text and setup.
    int m_resultsRevision = -1;
    bool m_isLive = false;
    bool m_hasTyped = false;
    bool m_runsWhenReady = false; ///< Run was asked for before there was a device.
    bool m_hasRun = false;        ///< Until then, the device's buffers may be those of another source.
    bool m_isPaused = false;
    bool m_hadPicture = false;
    bool m_logShowsRun = false;
    bool m_reloading = false; ///< A new runner is getting the plan, which is no news.
    Activity m_activity = Activity::Run;
    ProblemList m_problems{m_panes};
    std::set<const QObject*> m_busy;
    QTimer m_pause;
    RunController m_controller;
};

} // namespace kp
