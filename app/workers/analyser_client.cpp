#include "workers/analyser_client.h"

#include "workers/start_peer.h"

namespace kp {

class AnalyserClient::Reservation {
public:
    Reservation(AnalyserClient& client, const std::stop_token& stop) : m_client(client) {
        std::unique_lock lock(client.m_mutex);
        client.m_freed.wait(lock, stop, [&] { return !client.m_isReserved; });
        if (stop.stop_requested())
            failStopped();
        client.m_isReserved = true;
    }
    Reservation(const Reservation&) = delete;
    ~Reservation() {
        const std::lock_guard lock(m_client.m_mutex);
        m_client.m_isReserved = false;
        m_client.m_freed.notify_all();
    }

private:
    AnalyserClient& m_client;
};

template <class Request>
Peer& AnalyserClient::peerFor() {
    constexpr bool addsProbes = std::is_same_v<Request, AddProbes>;
    std::shared_ptr<Peer>& peer = addsProbes ? m_instrumenter : m_analyser;
    if (!peer || !peer->isAlive())
        peer = startPeer(Strings{programFolder() / (addsProbes ? "kernelpad-instrumenter" : "kernelpad-analyser")});
    return *peer;
}

AnalyserClient::AnalyserClient() {
    try {
        peerFor<Analyse>();
    } catch (const Failure&) {
        return; // A request tries again, and has a caller to tell.
    }
}

void AnalyserClient::startInstrumenter() {
    const Reservation reservation(*this, {});
    peerFor<AddProbes>();
}

template <class Request>
typename Request::Reply AnalyserClient::exchange(const Request& request, const ProgramSource& source, Seconds timeout,
                                                 const std::stop_token& stop) {
    // The machine may only have been busy, and a header that the request does not hold may have changed.
    constexpr double millisecondsRemembered = 60'000;
    m_defeats.remove_if([](const Defeat& defeat) { return defeat.age.milliseconds() > millisecondsRemembered; });
    for (const Defeat& defeat : m_defeats)
        if (defeat.source == source && timeout <= defeat.allowed)
            throw Failure(defeat.failure);
    const auto defeated = [&](const Failure& failure, Seconds allowed) {
        if (!isOneOf<Request, Instrument, AddProbes>) // There the source alone is not to blame.
            m_defeats.push_back({source, allowed, failure});
        return failure;
    };

    try {
        Peer& peer = peerFor<Request>();
        auto ticket = peer.send(request);
        if (!peer.awaitAnswer(ticket.frame, timeout, stop)) {
            // An ordinary reading ends sooner than a new Clang would load.
            if (ticket.frame.wait_for(Seconds(0.1)) == std::future_status::timeout)
                peer.kill();
            failStopped();
        }
        return peer.wait(std::move(ticket));
    } catch (const PeerLost& loss) {
        fail(Status::BuildError,
             "Clang crashed while reading the source ({}). A very long or deeply nested expression can do that. {}",
             loss.ending.text(), loss.lastWords);
    } catch (const PeerGaveUp& failure) {
        throw defeated(failure, Seconds::max());
    } catch (const PeerTimedOut&) {
        throw defeated({Status::Timeout, fmt::format("Clang did not finish reading the source within {}. Look for "
                                                     "macros or #includes that multiply without end.",
                                                     humanTime(1000 * timeout.count()))},
                       timeout);
    }
}

std::shared_ptr<const Analysis> AnalyserClient::analyse(const Analyse& request, Timeout timeout,
                                                        const std::stop_token& stop) {
    const Reservation reservation(*this, stop);
    if (const auto known = std::ranges::find(m_recent, request, &Answered::request); known != m_recent.end()) {
        m_recent.splice(m_recent.begin(), m_recent, known);
        return known->analysis;
    }
    auto analysis =
        std::make_shared<const Analysis>(exchange(request, request.source, timeout.value_or(usualTimeout), stop));
    // If Clang read a header that the request does not hold, the same request may get another answer.
    const bool complete = std::ranges::all_of(analysis->includedFiles, [&](const std::string& file) {
        return std::ranges::count(request.source.headers, Path(file).lexically_normal().string(), &SourceText::path) >
               0;
    });
    constexpr std::size_t analysesKept = 16;
    if (complete && !hasErrors(analysis->diagnostics))
        m_recent.push_front({request, analysis});
    m_recent.resize(std::min(m_recent.size(), analysesKept));
    return analysis;
}

template <class Request>
typename Request::Reply AnalyserClient::ask(const Request& request, Timeout timeout, const std::stop_token& stop) {
    const Reservation reservation(*this, stop);
    return exchange(request, request.point.source, timeout.value_or(usualTimeout), stop);
}

std::shared_ptr<const ProbedProgram> AnalyserClient::addProbes(const AddProbes& request, Timeout timeout,
                                                               const std::stop_token& stop) {
    const Reservation reservation(*this, stop);
    if (!m_lastProbed.second || m_lastProbed.first != request)
        m_lastProbed = {request, std::make_shared<const ProbedProgram>(
                                     exchange(request, request.source, timeout.value_or(usualTimeout), stop))};
    return m_lastProbed.second;
}

template Complete::Reply AnalyserClient::ask(const Complete&, Timeout, const std::stop_token&);
template FindSymbol::Reply AnalyserClient::ask(const FindSymbol&, Timeout, const std::stop_token&);
template Instrument::Reply AnalyserClient::ask(const Instrument&, Timeout, const std::stop_token&);

} // namespace kp
