#pragma once

#include "jobs/tune/search_order.h"
#include "jobs/tune/sweep_verifier.h"

#include <deque>
#include <list>

namespace kp {

/// A host's device, and the runners that use it during a sweep.
struct SweepHost {
    std::list<TrialRunner> runners; ///< At least one.
    bool isLost = false;
};

/// Decides where and when configurations are tried. Each host works in rounds: its runners build and verify at once,
/// and then what they verified is timed, one by one.
class Scheduler {
public:
    struct Options {
        RunJob::Options job;
        bool hasBudget = false;
        std::size_t runners = 0; ///< On each host; 0 goes by its cores.
    };

    Scheduler(SearchOrder order, const SweepVerifier& verifier, Scoreboard& scoreboard, Options options);

    /// Blocks until the order, the budget or the hosts run out, or a stop.
    void sweep(std::list<SweepHost>& hosts);

private:
    struct Candidate {
        TrialRunner* runner;
        Configuration configuration;
        TrialRun run;
    };

    void sweepOn(SweepHost& host);
    void playRound(SweepHost& host, std::size_t batch);
    std::optional<Timing> time(Candidate& candidate) const;
    void record(SweepHost& host, const Candidate& candidate, std::optional<Timing> timing);
    bool hasWorkFor(const SweepHost& host) const;
    std::optional<Configuration> takeNext(const SweepHost& host);

    const SweepVerifier& m_verifier;
    Scoreboard& m_scoreboard;
    const Options m_options;

    mutable std::recursive_mutex m_mutex;
    SearchOrder m_order;
    std::deque<Configuration> m_handedBack; ///< By a host whose link dropped.
    std::vector<Configuration> m_retried;
    std::size_t m_begun = 0;
};

} // namespace kp
