#pragma once

#include "base/worker.h"
#include "document/inbox.h"
#include "workers/peer.h"

namespace kp {

/// Asks a runner for one thing at a time, off the GUI thread. What is wanted meanwhile is asked for afterwards, once,
/// so a stream of changes neither piles up nor keeps every answer from being shown.
class PictureReader {
public:
    using Delivery = std::function<void()>;
    /// Runs on another thread, and returns what to do on this one.
    using Fetch = std::function<Delivery()>;

    /// `plan` is called on this thread, when the turn comes. It may return nothing.
    explicit PictureReader(std::function<Fetch()> plan) : m_plan(std::move(plan)) {}

    /// `then` is called when an answer that was asked for after this call has been delivered, or has failed.
    void refresh(Delivery then = {});
    /// Drops the answer that is under way.
    void forget() { ++m_era; }

    std::function<void(const Failure&)> onFailure = [](const Failure&) {};

private:
    std::function<Fetch()> m_plan;
    bool m_isBusy = false;
    bool m_isWanted = false;
    int m_era = 0;
    std::vector<Delivery> m_waiting;
    Inbox m_inbox;
    Worker m_worker;
};

/// Null if the series has no values yet.
std::shared_ptr<const Depiction> fetchDepiction(Peer& runner, const Depict& request);

} // namespace kp
