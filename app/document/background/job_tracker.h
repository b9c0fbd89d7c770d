#pragma once

#include "base/failure.h"
#include "document/background/inbox.h"
#include "document/background/job_thread.h"

namespace kp {

/// What a job wants done on the GUI thread.
using Delivery = std::function<void()>;

/// What a job has of its tracker while it works.
struct Job {
    /// To be passed to every wait on a helper process.
    std::stop_token stop;
    /// For progress. Like the job's answer, it is not heard once the job has been dropped.
    std::function<void(Delivery)> report;
};

/// The one way to do work off the GUI thread, which never waits for it. A tracker holds the jobs of one kind.
class JobTracker : public QObject {
    Q_OBJECT

public:
    /// Runs on the tracker's thread, and returns its answer or null. What it throws comes as failed().
    using Work = std::function<Delivery(const Job&)>;

    JobTracker();
    /// Its jobs take turns with those of other trackers. They may outlive it, so they must own what they use.
    explicit JobTracker(JobThread& shared);
    /// Stops its jobs, and nothing more is heard of them.
    ~JobTracker() override;

    /// The newest wins: earlier jobs are dropped. With no work, that is all.
    void start(Work work);
    /// Takes the place of those that wait. One that is under way is still heard, so a stream of requests shows
    /// something.
    void follow(Work work);
    /// After all earlier ones.
    void append(Work work);

    /// Asks the jobs to end, and whatever they wait behind. They still answer.
    void stop();
    /// Asks only the job under way to end.
    void stopOldest();
    /// Nothing more is heard of the jobs. One that is under way runs to its end, which spares its helper process.
    void drop();
    /// Drops the jobs, and does later ones on `shared`.
    void moveTo(JobThread& shared);

    /// While an answer is being delivered, whether another job follows it.
    bool isBusy() const { return !m_tickets.empty(); }
    /// Whether a job waits behind another.
    bool hasNewer() const { return m_tickets.size() > 1; }

signals:
    void busyChanged();
    void failed(const kp::Failure& failure);

private:
    struct Ticket {
        std::stop_source stop;
        std::atomic<bool> isTaken = false; ///< By the thread to do it, or by the tracker to withdraw it.
    };

    void post(int tag, Work work);
    void end(const std::shared_ptr<Ticket>& ticket, const Delivery& answer);
    void tellIfBusyChanged();

    const int m_tag;
    std::vector<std::shared_ptr<Ticket>> m_tickets; ///< Of the jobs that will be heard.
    bool m_wasBusy = false;
    Inbox m_inbox;
    JobThread m_ownThread;
    JobThread* m_thread = &m_ownThread;
};

} // namespace kp
