#pragma once

#include "document/background/job_tracker.h"
#include "workers/peer.h"

namespace kp {

/// What becomes of a read whose runner has died.
enum class IfLost {
    Fail,
    KeepQuiet, ///< For a view, which stays as it is: the run that the runner died in says why.
};

/// A job that asks a runner for something; no job if there is no runner. Stopping it ends the runner, so a read that is
/// no longer wanted is dropped.
JobTracker::Work reading(std::shared_ptr<Peer> runner, IfLost ifLost, std::function<Delivery(Peer&)> read);

} // namespace kp
