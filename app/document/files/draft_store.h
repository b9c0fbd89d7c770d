#pragma once

#include "document/background/job_tracker.h"
#include "document/files/draft.h"

#include <QLockFile>

#include <atomic>
#include <map>

namespace kp {

/// Keeps drafts on disk, through a thread of its own. Each is locked by the window that writes or offers it, so one
/// without a lock was left by a window that has gone.
class DraftStore : public QObject {
    Q_OBJECT

public:
    using Id = int;

    /// Begins to look for abandoned drafts.
    DraftStore();
    /// Finishes what was asked for. The drafts that remain are left for the next start.
    ~DraftStore() override;

    static Path folder();

    Id newId() { return ++m_lastId; }
    bool isBusy() const { return m_jobs.isBusy(); }
    void keep(Id id, std::function<Draft()> make);
    void discard(Id id);
    /// Leaves the draft for the next start.
    void release(Id id);

signals:
    /// They are this window's until it releases them.
    void found(const std::map<kp::DraftStore::Id, kp::Draft>& drafts);
    /// `problem` is empty if the draft was written.
    void kept(kp::DraftStore::Id id, const std::string& problem);

private:
    /// A folder for one draft, with a lock beside it.
    struct Slot {
        explicit Slot(Path path);

        Path path;
        QLockFile lock;
    };

    void write(Id id, const Draft& draft);
    std::map<Id, Draft> claimAbandoned();

    const Path m_folder = folder();
    std::atomic<Id> m_lastId = 0;
    std::map<Id, std::unique_ptr<Slot>> m_slots; ///< The thread's alone.
    JobThread m_thread;
    JobTracker m_jobs{m_thread};
};

} // namespace kp
