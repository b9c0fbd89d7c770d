#pragma once

#include "jobs/check/check_job.h"
#include "ui/editor/code_assist.h"
#include "ui/window/workbench.h"

namespace kp {

/// Check, Watch and the editor's help: it starts them through the workbench, and hands what they find to their panes.
class BugFinder : public QObject {
public:
    BugFinder(Panes& panes, Workbench& workbench);

    void check(bool quick);
    /// The selection, or the word at the caret.
    void watchSelection();
    void watch(const WatchPoint& point);
    CodeAssist& assist() { return m_assist; }

private:
    /// Lets the GUI thread see a job that a worker thread makes.
    struct RunningCheck {
        std::mutex mutex;
        const CheckJob* job = nullptr;
    };

    void showProgress();
    void showCheck(const Outcome& outcome);

    Panes& m_panes;
    Workbench& m_workbench;
    CodeAssist m_assist;
    std::weak_ptr<RunningCheck> m_check;
    QElapsedTimer m_sinceCheckBegan;
    bool m_offersQuickCheck = false;
    QTimer m_progressTimer;
    int m_watches = 0;
    Inbox m_inbox;
};

} // namespace kp
