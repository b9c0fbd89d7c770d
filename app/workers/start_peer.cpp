#include "workers/start_peer.h"

#include "base/system.h"

namespace kp {
namespace {

/// Only the main thread uses it. Destroying a future waits for its work.
std::vector<std::future<void>> endings;

void letGo(Peer* peer) {
    std::unique_ptr<Peer> owned(peer);
    if (!isMainThread())
        return;
    owned->kill();
    std::erase_if(endings, [](auto& ending) { return ending.wait_for(Seconds(0)) == std::future_status::ready; });
    try {
        endings.push_back(std::async(std::launch::async, [owned = std::move(owned)]() mutable { owned.reset(); }));
    } catch (const std::system_error&) {
        return; // With no thread to be had, it has ended on this one.
    }
}

} // namespace

std::shared_ptr<Peer> startPeer(const Strings& command, Host host) {
    return {new Peer(command, std::move(host)), letGo};
}

} // namespace kp
