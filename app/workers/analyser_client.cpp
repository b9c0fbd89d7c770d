#include "workers/analyser_client.h"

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
        m_peer = std::make_shared<Peer>(Strings{programFolder() / "kernelpad-analyser"});
    return m_peer;
}

void AnalyserClient::interrupt() {
    const std::lock_guard lock(m_peerMutex);
    if (m_peer)
        m_peer->kill();
}

std::shared_ptr<const Analysis> AnalyserClient::analyse(const Analyse& request, Timeout timeout) {
    const std::lock_guard lock(m_turn);
    if (m_lastAnalysis && request == m_lastRequest)
        return m_lastAnalysis;
    try {
        auto analysis = std::make_shared<const Analysis>(
            within("Reading the source", {}, [&] { return peer()->ask(request, timeout); }));
        // If Clang read a header that the request does not hold, the same request may get another answer.
        const bool complete = std::ranges::all_of(analysis->includedFiles, [&](const std::string& file) {
            return std::ranges::count(request.source.headers, Path(file).lexically_normal().string(),
                                      &SourceText::path) > 0;
        });
        m_lastRequest = request;
        m_lastAnalysis = complete && !hasErrors(analysis->diagnostics) ? analysis : nullptr;
        return analysis;
    } catch (const PeerLost& loss) {
        fail(Status::BuildError,
             "Clang crashed while reading the source ({}). A very long or deeply nested expression can do that. {}",
             loss.ending, loss.lastWords);
    }
}

} // namespace kp
