#pragma once

#include "protocol/analysis.h"
#include "protocol/building.h"
#include "protocol/check.h"
#include "protocol/reading.h"
#include "protocol/run_effects.h"
#include "protocol/running.h"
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

    static Outcome of(const Failure& failure);

    void add(const Failure& failure);
    /// Whether any message offers something to click.
    bool hasLinks() const;
    /// Whether it is ok and hides nothing: some kernel ran, and made no NaN or infinity.
    bool isClean() const;
    /// Null if there is none.
    const Message* firstError() const;
    const MatchResult* matchOf(std::size_t buffer) const;
    /// "ran in 0.21 ms · 12 GB/s · all 16384 values match".
    std::string summary() const;
};

} // namespace kp
