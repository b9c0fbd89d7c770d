#pragma once

#include "protocol/series.h"
#include "workers/peer.h"

namespace kp {

/// Blocks. Null if the series has no values yet.
std::shared_ptr<const Depiction> fetchDepiction(Peer& runner, const Depict& request);

} // namespace kp
