#include "workers/analyser_client.h"

#include "workers/start_peer.h"

namespace kp {

AnalyserClient::AnalyserClient() {
    try {
        peer();
    } catch (const Failure&) {
        return; // analyse() tries again, and has a caller to tell.
    }
}

std::shared_ptr<Peer> AnalyserClient::peer() {
    const std::lock_guard lock(m_peerMutex);
    if (!m_peer || !m_peer->isAlive())
        m_peer = startPeer(Strings{programFolder() / "kernelpad-analyser"});
    return m_peer;
}

void AnalyserClient::interrupt() {
    const std::lock_guard lock(m_peerMutex);
    if (m_peer)
        m_peer->kill();
}

std::shared_ptr<const Analysis> AnalyserClient::analyse(const Analyse& request, Timeout timeout,
                                                        const std::stop_token& stop) {
    const std::lock_guard lock(m_turn);
    const std::stop_callback onStop(stop, [this] { interrupt(); });
    if (const auto known = std::ranges::find(m_recent, request, &Answered::request); known != m_recent.end()) {
        m_recent.splice(m_recent.begin(), m_recent, known);
        return known->analysis;
    }
    try {
        auto analysis = std::make_shared<const Analysis>(
            within("Reading the source", {}, [&] { return peer()->ask(request, timeout); }));
        // If Clang read a header that the request does not hold, the same request may get another answer.
        const bool complete = std::ranges::all_of(analysis->includedFiles, [&](const std::string& file) {
            return std::ranges::count(request.source.headers, Path(file).lexically_normal().string(),
                                      &SourceText::path) > 0;
        });
        constexpr std::size_t analysesKept = 16;
        if (complete && !hasErrors(analysis->diagnostics))
            m_recent.push_front({request, analysis});
        m_recent.resize(std::min(m_recent.size(), analysesKept));
        return analysis;
    } catch (const PeerLost& loss) {
        fail(Status::BuildError,
             "Clang crashed while reading the source ({}). A very long or deeply nested expression can do that. {}",
             loss.ending, loss.lastWords);
    }
}

} // namespace kp
