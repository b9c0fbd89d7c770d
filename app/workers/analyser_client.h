#pragma once

#include "workers/peer.h"

#include <list>

namespace kp {

/// The analyser process, started again whenever Clang takes it down. Any thread may use it; they take turns.
class AnalyserClient {
public:
    /// Starts the process at once, so that Clang loads while other things happen.
    AnalyserClient();

    /// Repeating a recent request, as undo does, costs nothing.
    std::shared_ptr<const Analysis> analyse(const Analyse& request, Timeout timeout, const std::stop_token& stop = {});
    /// For Complete, FindSymbol and Instrument.
    template <class Request>
    typename Request::Reply ask(const Request& request, Timeout timeout, const std::stop_token& stop = {}) {
        const std::lock_guard lock(m_turn);
        const std::stop_callback onStop(stop, [this] { interrupt(); });
        return peer()->ask(request, timeout);
    }
    /// Ends an analysis that is under way, with a failure.
    void interrupt();

private:
    struct Answered {
        Analyse request;
        std::shared_ptr<const Analysis> analysis;
    };

    std::shared_ptr<Peer> peer();

    std::mutex m_peerMutex;
    std::shared_ptr<Peer> m_peer;
    std::mutex m_turn;
    std::list<Answered> m_recent;
};

} // namespace kp
