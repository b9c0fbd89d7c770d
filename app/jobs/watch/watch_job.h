#pragma once

#include "jobs/run/run_job.h"

namespace kp {

struct WatchPoint {
    Location where; ///< An empty file means the source. The column may be 0.
    std::string expression;
    std::uint64_t launch = 0; ///< Among those that can reach the line, from 0.
};

/// What the work-items of one launch saw. They are numbered in linear order, x fastest.
struct WatchResult {
    Type type;
    Recording recording;

    /// How often the work-item came by; 0 also for those beyond `recording.items`, of which nothing is known.
    std::uint64_t visits(std::uint64_t item) const;
    /// A value of `type`; null if the work-item made no such pass, or it was not recorded.
    const std::byte* value(std::uint64_t item, std::uint64_t pass) const;
    /// What was left out, as a sentence; empty if nothing was.
    std::string describeCut() const;
};

struct WatchOutcome {
    Outcome outcome; ///< As a run's: the runner holds the same results, but the times include the recording.
    std::shared_ptr<const WatchResult> result; ///< Null after a failure or a stop.
};

/// Runs an instrumented copy of the project. It blocks, and takes over the device's runner as a RunJob does.
WatchOutcome watchExpression(AnalyserClient& analyser, DeviceLink& device, const Project& project,
                             const WatchPoint& point, const RunJob::Options& options);

} // namespace kp
