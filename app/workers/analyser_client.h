#pragma once

#include "workers/peer.h"

namespace kp {

/// The analyser process, started again whenever Clang takes it down. Any thread may use it; they take turns.
class AnalyserClient {
public:
    /// Starts the process at once, so that Clang loads while other things happen.
    AnalyserClient();

    /// Repeating the last request costs nothing.
    std::shared_ptr<const Analysis> analyse(const Analyse& request, Timeout timeout);
    /// For Complete, FindSymbol and Instrument.
    template <class Request>
    typename Request::Reply ask(const Request& request, Timeout timeout) {
        const std::lock_guard lock(m_turn);
        return peer()->ask(request, timeout);
    }
    /// Ends an analysis that is under way, with a failure.
    void interrupt();

private:
    std::shared_ptr<Peer> peer();

    std::mutex m_peerMutex;
    std::shared_ptr<Peer> m_peer;
    std::mutex m_turn;
    Analyse m_lastRequest;
    std::shared_ptr<const Analysis> m_lastAnalysis;
};

} // namespace kp
