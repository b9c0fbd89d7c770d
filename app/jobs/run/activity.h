#pragma once

#include "workers/peer.h"

namespace kp {

/// What a job was doing, which decides how a crash or a timeout is explained.
enum class Activity { Build, Kernel, Transfer, Measurement, Export };

std::string explainLoss(const PeerLost& loss, Activity activity, const Host& host);
std::string explainTimeout(Activity activity, Seconds limit);

} // namespace kp
