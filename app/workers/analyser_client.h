#pragma once

#include "base/stopwatch.h"
#include "protocol/analysis.h"
#include "protocol/probes.h"
#include "workers/peer.h"

#include <condition_variable>
#include <list>

namespace kp {

/// The analyser and the instrumenter, started again whenever Clang takes them down. Any thread may use it; they take
/// turns.
///
/// Every request ends: at `stop`, also while it waits for its turn, and after its timeout, which is `usualTimeout` if
/// none is given. A source that has used up Clang's time or memory is refused at once for the next minute.
class AnalyserClient {
public:
    static constexpr Seconds usualTimeout{20};

    /// Starts the process at once, so that Clang loads while other things happen.
    AnalyserClient();

    /// Repeating a recent request, as undo does, costs nothing.
    std::shared_ptr<const Analysis> analyse(const Analyse& request, Timeout timeout, const std::stop_token& stop = {});
    /// For Complete, FindSymbol and Instrument.
    template <class Request>
    typename Request::Reply ask(const Request& request, Timeout timeout, const std::stop_token& stop = {});

    /// The instrumenter is started only for this. The last answer is kept.
    std::shared_ptr<const ProbedProgram> addProbes(const AddProbes& request, Timeout timeout,
                                                   const std::stop_token& stop);
    /// Lets it load while other things happen.
    void startInstrumenter();

private:
    class Reservation;

    struct Answered {
        Analyse request;
        std::shared_ptr<const Analysis> analysis;
    };

    struct Defeat {
        ProgramSource source;
        Seconds allowed;
        Failure failure;
        Stopwatch age;
    };

    template <class Request>
    Peer& peerFor();
    template <class Request>
    typename Request::Reply exchange(const Request& request, const ProgramSource& source, Seconds timeout,
                                     const std::stop_token& stop);

    std::mutex m_mutex;
    std::condition_variable_any m_freed;
    bool m_isReserved = false;

    // These are only for whoever has the reservation.
    std::shared_ptr<Peer> m_analyser;
    std::shared_ptr<Peer> m_instrumenter;
    std::pair<AddProbes, std::shared_ptr<const ProbedProgram>> m_lastProbed;
    std::list<Answered> m_recent;
    std::list<Defeat> m_defeats;
};

} // namespace kp
