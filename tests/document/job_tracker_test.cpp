#include "document/background/job_tracker.h"
#include "support/checks.h"

using namespace kp;

class JobTrackerTest : public QObject {
    Q_OBJECT

    /// A job that has begun, and answers only once it is let go or stopped.
    struct Held {
        std::atomic<bool> hasBegun = false;
        std::atomic<bool> isLetGo = false;
        std::atomic<bool> wasStopped = false;
    };

    JobTracker::Work saying(const QString& word) {
        return [this, word](const Job&) -> Delivery { return [this, word] { m_heard += word; }; };
    }

    JobTracker::Work holding(Held& held) {
        return [this, &held](const Job& job) {
            held.hasBegun = true;
            while (!held.isLetGo && !job.stop.stop_requested())
                std::this_thread::yield();
            held.wasStopped = job.stop.stop_requested();
            job.report([this] { m_heard += "progress "; });
            return saying("held ")(job);
        };
    }

    QString m_heard;

private slots:
    void init() { m_heard.clear(); }

    void theWayOfStartingDecidesWhoIsHeard() {
        for (const auto& [add, heard] :
             {std::pair(&JobTracker::start, "b"), std::pair(&JobTracker::follow, "progress held b"),
              std::pair(&JobTracker::append, "progress held ab")}) {
            m_heard.clear();
            Held held;
            JobTracker jobs;
            jobs.start(holding(held));
            EVENTUALLY(held.hasBegun);
            (jobs.*add)(saying("a"));
            (jobs.*add)(saying("b"));
            held.isLetGo = true;
            EVENTUALLY(!jobs.isBusy());
            QCOMPARE(m_heard, heard);
        }
    }

    void aStoppedJobStillAnswers() {
        Held held;
        JobTracker jobs;
        jobs.start(holding(held));
        EVENTUALLY(held.hasBegun);
        jobs.stop();
        EVENTUALLY(!jobs.isBusy());
        QCOMPARE(m_heard, "progress held ");
        QVERIFY(held.wasStopped);
    }

    void nothingIsHeardOfATrackerThatHasGone() {
        Held held;
        JobThread thread;
        auto gone = std::make_unique<JobTracker>(thread);
        gone->start(holding(held));
        EVENTUALLY(held.hasBegun);
        gone.reset();
        JobTracker next(thread);
        next.start(saying("next"));
        EVENTUALLY_EQUAL(m_heard, "next");
        QVERIFY(held.wasStopped);
    }

    void aFailureIsDeliveredAndLaterJobsGoOn() {
        JobTracker jobs;
        connect(&jobs, &JobTracker::failed, [this](const Failure& failure) { m_heard += failure.what(); });
        jobs.append([](const Job&) -> Delivery { refuse("No. "); });
        jobs.append(saying("Yes."));
        EVENTUALLY_EQUAL(m_heard, "No. Yes.");
    }
};

SUITE(JobTrackerTest)
#include "job_tracker_test.moc"
