#pragma once

#include "base/worker.h"
#include "document/inbox.h"
#include "jobs/marking/examiner.h"

namespace kp {

/// Judges one answer at a time, on a thread of its own. Nothing is heard of a job once it is cancelled or replaced.
class VerdictRunner : public QObject {
    Q_OBJECT

public:
    ~VerdictRunner() override;

    /// Without a device, the simulator judges.
    void start(const Task& task, const SourceText& answer, const std::optional<DeviceEntry>& device);
    void cancel();
    /// The next job is for another task.
    void forgetTask();
    bool isBusy() const { return m_isBusy; }

signals:
    void busyChanged();
    void trialBegan(std::size_t index);
    void finished(const kp::Verdict& verdict);
    /// No answer can be judged.
    void failed(const kp::Failure& failure);

private:
    /// Only the worker's thread uses its members. It is kept so that the solution runs once.
    struct Prepared {
        std::string deviceId;
        std::optional<Examiner> examiner;
    };

    void setBusy(bool isBusy);

    bool m_isBusy = false;
    std::stop_source m_stop;
    std::shared_ptr<Prepared> m_prepared = std::make_shared<Prepared>();
    Inbox m_inbox;
    Worker m_worker;
};

} // namespace kp
