#pragma once

#include "base/text_table.h"
#include "jobs/tune/sweep_space.h"

namespace kp {

/// A configuration that has been tried.
struct Trial {
    Configuration configuration;
    Status status = Status::Ok;
    std::string reason;           ///< Why it is not ok.
    std::string device;           ///< The id.
    std::optional<Timing> timing; ///< Only if it was verified.
};

/// What a sweep has found so far.
struct Tuning {
    std::shared_ptr<const SweepSpace> space; ///< Null until it is known.
    std::vector<Trial> trials;
    std::optional<Timing> own; ///< Of the setup as it stands, if that had to be run.
    Messages messages;
    std::optional<Status> failure; ///< Why there was no sweep.
    Seconds elapsed{};
    std::optional<Seconds> left;

    /// The trials, the quickest first and the failed ones last.
    std::vector<const Trial*> ranking() const;
    /// Null if no configuration is right.
    const Trial* best() const;
    Status status() const;
    /// "12 of 40 tried · 2 failed · best TILE = 8 at 1.2 ms".
    std::string summary() const;
};

/// In the order of the ranking: the values, the status, the time, and the reason or the sampling.
TextTable trialTable(const Tuning& tuning);

} // namespace kp
