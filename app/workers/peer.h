#pragma once

#include "base/process.h"
#include "protocol/machine.h"
#include "protocol/request_kinds.h"
#include "protocol/wire/encoding.h"
#include "workers/turn.h"

#include <future>
#include <map>
#include <thread>

namespace kp {

using Seconds = std::chrono::duration<double>;
using Timeout = std::optional<Seconds>;

/// The helper process ended before it answered.
struct PeerLost : Failure {
    PeerLost(Ending ending, std::string lastWords);

    Ending ending;
    std::string lastWords; ///< What it said of the cause, if anything.
};

/// The helper process ended on purpose, and the message is its own.
struct PeerGaveUp : Failure {
    using Failure::Failure;
};

/// The helper process was killed for taking too long. Only the caller can say what it was doing.
struct PeerTimedOut : Failure {
    explicit PeerTimedOut(Seconds timeout);
};

/// Ends a wait that Stop has cut short. Whoever asked for the stop has no use for the message.
[[noreturn]] void failStopped();

/// Where a runner is. The default is this machine.
struct Host {
    std::string command; ///< For the shell; it starts a runner there.
    std::string machine = machineName();
    std::size_t runners = machineRunners();
    std::string library; ///< The driver that the runner is to use.

    Seconds longestStart{120};  ///< Logging in, and a scheduler's queue.
    Seconds longestSilence{30}; ///< Runners there send a sign of life each second; a link without one has dropped.

    bool isRemote() const { return !command.empty(); }
};

template <class Request, class... Kinds>
constexpr bool isOneOf = (std::is_same_v<Request, Kinds> || ...);

template <class Request>
constexpr Load loadOf = isOneOf<Request, Measure, TimeTransfers, MeasurePeaks> ? Load::Timing
                        : isOneOf<Request, Build, WarmUp, Run, PrepareCheck, WhoTouched, CellsOf, MatchExpected,
                                  FindEffects, SurveyBuffer, FingerprintBuffer>
                            ? Load::Work
                            : Load::None;

/// A runner, an analyser or an instrumenter. Any thread may ask it things. Destroying it kills the process.
class Peer {
public:
    template <class Reply>
    struct Ticket {
        std::future<Frame> frame;
    };

    explicit Peer(const Strings& command, Host host = {});
    ~Peer();

    /// Builds and runs wait here while anything on the same machine is being timed, and a timing waits for them.
    /// kill() ends that wait; so does `stop`, with a failure.
    template <class Request>
    Ticket<typename Request::Reply> send(const Request& request, const std::stop_token& stop = {}) {
        if constexpr (std::is_constructible_v<RunnerKinds::Pointer, const Request*>)
            return {post(encode(RunnerKinds::Pointer(&request)), loadOf<Request>, stop)};
        else if constexpr (std::is_constructible_v<AnalyserKinds::Pointer, const Request*>)
            return {post(encode(AnalyserKinds::Pointer(&request)))};
        else
            return {post(encode(InstrumenterKinds::Pointer(&request)))};
    }

    /// False if `stop` comes first, which leaves the helper at its work. The timeout is as for wait().
    bool awaitAnswer(const std::future<Frame>& frame, Timeout timeout, const std::stop_token& stop);

    /// Throws the helper's Failure, or PeerLost. After `timeout` it kills the helper and throws PeerTimedOut.
    template <class Reply>
    Reply wait(Ticket<Reply> ticket, Timeout timeout = {}, Bytes* bulk = nullptr) {
        return decode<Reply>(await(ticket.frame, timeout, bulk));
    }

    template <class Request>
    typename Request::Reply ask(const Request& request, Timeout timeout = {}, Bytes* bulk = nullptr) {
        return wait(send(request), timeout, bulk);
    }

    /// Like ask(), but fails at `stop`. The helper lives on.
    template <class Request>
    typename Request::Reply askUntil(const std::stop_token& stop, const Request& request, Timeout timeout = {}) {
        auto ticket = send(request, stop);
        if (!awaitAnswer(ticket.frame, timeout, stop))
            failStopped();
        return wait(std::move(ticket));
    }

    /// Sends a data file to a runner on another machine, unless it has these contents already.
    void share(const std::string& path, Timeout timeout);

    /// Everything that is waiting then fails with PeerLost.
    void kill();
    bool isAlive() const { return !m_death.stop_requested(); }
    /// The printf output since the last call.
    std::string takePrinted();

private:
    struct Waiting {
        std::promise<Frame> reply;
        std::unique_ptr<Turn> turn;
    };

    std::future<Frame> post(std::string header, Load load = Load::None, const std::stop_token& stop = {},
                            Bytes bulk = {});
    std::string await(std::future<Frame>& frame, Timeout timeout, Bytes* bulk);
    bool awaitGreeting();
    void receive();
    void collectErrors();
    std::exception_ptr loss() const;

    const Host m_host;
    Process m_process;
    Channel m_channel;
    std::stop_source m_death;

    std::mutex m_mutex;
    std::uint32_t m_lastNumber = 0;
    std::map<std::uint32_t, Waiting> m_waiting;
    std::map<std::string, std::string> m_sharedStamps;
    std::string m_printed;
    std::optional<Ending> m_ending;
    std::optional<Failure> m_refusal; ///< Set if the helper did not speak our protocol, or fell silent.
    std::string m_errors;

    std::jthread m_errorReader;
    std::jthread m_receiver;
};

} // namespace kp
