#pragma once

#include "base/process.h"
#include "protocol/analysis.h"
#include "protocol/requests.h"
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
    PeerLost(std::string ending, std::string lastWords);

    std::string ending;    ///< Such as "Segmentation fault".
    std::string lastWords; ///< What it said of the cause, if anything.
};

/// Where a runner is. The default is this machine.
struct Host {
    std::string command; ///< For the shell; it starts a runner there.
    std::string machine = machineName();
    std::size_t runners = machineRunners();
    std::string library; ///< The driver that the runner is to use.

    Seconds longestSilence{30}; ///< Runners there send a sign of life each second; a link without one has dropped.

    bool isRemote() const { return !command.empty(); }
};

template <class Request, class... Kinds>
constexpr bool isOneOf = (std::is_same_v<Request, Kinds> || ...);

template <class Request>
constexpr Load loadOf =
    isOneOf<Request, Measure, TimeTransfers, MeasurePeaks>                                              ? Load::Timing
    : isOneOf<Request, Build, WarmUp, Run, MatchExpected, FindEffects, SurveyBuffer, FingerprintBuffer> ? Load::Work
                                                                                                        : Load::None;

/// A runner or an analyser. Any thread may ask it things. Destroying it kills the process.
class Peer {
public:
    template <class Reply>
    struct Ticket {
        std::future<Frame> frame;
    };

    explicit Peer(const Strings& command, Host host = {});
    ~Peer();

    /// Builds and runs wait here while anything on the same machine is being timed, and a timing waits for them.
    template <class Request>
    Ticket<typename Request::Reply> send(const Request& request) {
        if constexpr (std::is_constructible_v<RunnerRequest, Request>)
            return {post(encode(RunnerRequest(request)), loadOf<Request>)};
        else
            return {post(encode(AnalyserRequest(request)))};
    }

    /// Throws the helper's Failure, or PeerLost. After `timeout` it kills the helper and fails with Status::Timeout.
    template <class Reply>
    Reply wait(Ticket<Reply> ticket, Timeout timeout = {}, Bytes* bulk = nullptr) {
        return decode<Reply>(await(ticket.frame, timeout, bulk));
    }

    template <class Request>
    typename Request::Reply ask(const Request& request, Timeout timeout = {}, Bytes* bulk = nullptr) {
        return wait(send(request), timeout, bulk);
    }

    /// Sends a data file to a runner on another machine, unless it has these contents already.
    void share(const std::string& path, Timeout timeout);

    /// Everything that is waiting then fails with PeerLost.
    void kill();
    bool isAlive() const { return m_alive; }
    /// The printf output since the last call.
    std::string takePrinted();

private:
    struct Waiting {
        std::promise<Frame> reply;
        std::unique_ptr<Turn> turn;
    };

    std::future<Frame> post(std::string header, Load load = Load::None, Bytes bulk = {});
    std::string await(std::future<Frame>& frame, Timeout timeout, Bytes* bulk);
    void receive();
    void collectErrors();
    std::exception_ptr loss() const;

    const Host m_host;
    Process m_process;
    Channel m_channel;
    std::atomic<bool> m_alive = true;

    std::mutex m_mutex;
    std::uint32_t m_lastNumber = 0;
    std::map<std::uint32_t, Waiting> m_waiting;
    std::map<std::string, std::string> m_sharedStamps;
    std::string m_printed;
    std::optional<std::string> m_ending;
    std::optional<Failure> m_refusal; ///< Set if the helper did not speak our protocol.
    std::string m_errors;

    std::jthread m_errorReader;
    std::jthread m_receiver;
};

} // namespace kp
