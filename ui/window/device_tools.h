#pragma once

#include "ui/compare/compare_pane.h"
#include "ui/tune/tune_pane.h"
#include "ui/window/workbench.h"

#include <QMainWindow>

namespace kp {

/// Gives the window Compare, Tune and other machines: their tabs, their commands, and the thread that does the jobs.
class DeviceTools : public QObject {
public:
    /// After the window has its menus and its toolbar.
    DeviceTools(QMainWindow& window, Panes& panes, Workbench& workbench);
    ~DeviceTools() override;

private:
    using Job = std::function<void(const Project&, const RunJob::Options&)>;

    void addCommands();
    void compare(bool withPeaks);
    void tune();
    void editHosts();
    /// Ends the job under way, and does this one in its place.
    void start(const QString& activity, Job job);
    /// From a job: does `work` on the GUI thread, unless another job or source has taken over by then.
    void report(const RunJob::Options& options, std::function<void()> work);
    void finish(const std::string& summary, Status status);
    void setBusy(bool isBusy);

    QMainWindow& m_window;
    Panes& m_panes;
    Workbench& m_workbench;
    ComparePane* m_comparePane = new ComparePane;
    TunePane* m_tunePane = new TunePane;
    QAction* m_stopAction;
    QMetaObject::Connection m_setupEdits;
    bool m_isBusy = false;
    bool m_hasChanged = false; ///< The text or the setup, since the job began.
    std::stop_source m_stop;
    Inbox m_inbox;
    Worker m_worker;
};

} // namespace kp
