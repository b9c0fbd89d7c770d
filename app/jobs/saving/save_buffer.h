#pragma once

#include "protocol/plan.h"
#include "protocol/series.h"
#include "workers/peer.h"

namespace kp {

/// Saves a buffer of the runner's present plan, and returns notes on how. Ask ProtectedFiles about the path first.
Messages saveBuffer(std::shared_ptr<Peer> runner, const Plan& plan, std::size_t buffer, Role role, const Path& path);

} // namespace kp
