#pragma once

#include "protocol/analysis.h"
#include "setup/setup.h"
#include "workers/peer.h"

namespace kp {

/// What a job has found so far. It is data: the window and the command line only format it.
struct Outcome {
    Status status = Status::Ok;
    Messages messages;
    std::shared_ptr<const Analysis> analysis;
    std::optional<BuildResult> build;
    std::shared_ptr<const Plan> plan; ///< Set once `runner` has it loaded.
    std::shared_ptr<Peer> runner;
    std::optional<RunResult> run;
    std::optional<std::vector<BufferMatch>> matches;
    std::optional<CheckReport> check; ///< Set once a check has ended.
    bool stopped = false;
    RunEffects effects; ///< Like `matches`, it comes after the first results.

    void add(const Failure& failure);
    /// Null if there is none.
    const Message* firstError() const;
    const MatchResult* matchOf(std::size_t buffer) const;
    /// "ran in 0.21 ms · 12 GB/s · all 16384 values match".
    std::string summary() const;
};

} // namespace kp
