#pragma once

#include "workers/peer.h"

namespace kp {

/// A peer that the main thread can let go of without waiting. A helper that holds much memory, a GPU or a remote link
/// takes long to end, and the window would stand still meanwhile. The program's own end waits for them all.
std::shared_ptr<Peer> startPeer(const Strings& command, Host host = {});

} // namespace kp
