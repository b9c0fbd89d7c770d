#pragma once

#include "document/models/workbench.h"
#include "jobs/marking/examiner.h"

namespace kp {

/// Judges one answer to a lesson at a time.
class Judging : public QObject {
    Q_OBJECT

public:
    explicit Judging(Workbench& workbench);

    void start(const Task& task, const SourceText& answer, const DeviceEntry& device);
    /// Nothing more is heard of it.
    void cancel();
    /// The next job is for another task.
    void forgetTask();
    bool isBusy() const { return m_jobs.isBusy(); }

signals:
    void busyChanged();
    void trialBegan(std::size_t index);
    void finished(const kp::Verdict& verdict);
    /// No answer can be judged.
    void failed(const kp::Failure& failure);

private:
    /// Only the jobs' thread uses its members. It is kept so that the solution runs once.
    struct Prepared {
        std::string deviceId;
        std::optional<Examiner> examiner;
    };

    std::shared_ptr<Prepared> m_prepared = std::make_shared<Prepared>();
    JobTracker m_jobs;
};

} // namespace kp
