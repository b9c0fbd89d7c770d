#pragma once

#include "ui/window/workbench.h"

namespace kp {

/// Compare, Tune and other machines. Their jobs start runners of their own, so they have a thread of their own too.
class DeviceTools : public QObject {
public:
    DeviceTools(Panes& panes, Workbench& workbench);
    ~DeviceTools() override;

    void compare(bool withPeaks);
    void tune();
    void editHosts();

private:
    using Job = std::function<void(const Project&, const RunJob::Options&)>;

    /// Ends the job under way, and does this one in its place.
    void start(const QString& activity, Job job);
    /// From a job: does `work` on the GUI thread, unless another job or source has taken over by then.
    void report(const RunJob::Options& options, std::function<void()> work);
    void finish(const std::string& summary, Status status);
    void setBusy(bool isBusy);

    Panes& m_panes;
    Workbench& m_workbench;
    QMetaObject::Connection m_setupEdits;
    bool m_isBusy = false;
    bool m_hasChanged = false; ///< The text or the setup, since the job began.
    std::stop_source m_stop;
    Inbox m_inbox;
    Worker m_worker;
};

} // namespace kp
