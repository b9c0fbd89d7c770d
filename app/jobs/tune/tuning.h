#pragma once

#include "base/text_table.h"
#include "jobs/trials/doubt.h"
#include "jobs/tune/sweep_space.h"
#include "protocol/timing.h"
#include "workers/peer.h"

namespace kp {

/// A configuration that has been tried.
struct Evaluation {
    Configuration configuration;
    Status status = Status::Ok;
    std::string reason;           ///< Why it is not ok.
    std::string device;           ///< The id.
    std::optional<Timing> timing; ///< Only if it is ok.
    Doubts doubts;
};

/// What a sweep has found so far. It is plain data, and holds no process.
struct Tuning {
    enum class Standing {
        NoneRight,
        Unverified, ///< Some gave no wrong value, but there are doubts, so none is a winner.
        Verified,
    };

    std::shared_ptr<const SweepSpace> space; ///< Null until it is known.
    std::vector<Evaluation> evaluations;
    Doubts doubts;             ///< Those of all evaluations, each once.
    std::optional<Timing> own; ///< Of the setup as it stands, if that had to be run.
    Messages messages;
    std::optional<Status> failure; ///< Why there was no sweep.
    Seconds elapsed{};
    std::optional<Seconds> left;

    /// The quickest first, and the failed ones last.
    std::vector<const Evaluation*> ranking() const;
    /// Of those that are ok, verified or not. Null if there is none.
    const Evaluation* quickest() const;
    Standing standing() const;
    /// The quickest, if the standing is Verified; otherwise null.
    const Evaluation* best() const;
    Status status() const;
    /// "12 of 40 tried · 2 failed · best TILE = 8 at 1.2 ms".
    std::string summary() const;
};

/// In the order of the ranking: the values, the status, the time, and the reason or the sampling.
TextTable evaluationTable(const Tuning& tuning);

} // namespace kp
