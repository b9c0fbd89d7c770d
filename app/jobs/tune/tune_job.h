#pragma once

#include "jobs/run/run_job.h"
#include "jobs/tune/tuning.h"

namespace kp {

/// `device`, then one device of the same make for each other host that has one.
std::vector<DeviceEntry> twinsOf(const DeviceEntry& device, const std::vector<DeviceEntry>& all);

struct TuneOptions {
    RunJob::Options job;
    Timeout budget;          ///< For the whole sweep, which then tries the configurations in a shuffled order.
    std::size_t runners = 0; ///< On each machine; 0 goes by its cores.
    /// Called on any of the job's threads, one call at a time.
    std::function<void(const Tuning&)> progress = [](const Tuning&) {};
};

/// Verifies and times a project's configurations on one or more devices of the same make, in processes of its own.
/// It blocks. After a stop it has what was done.
Tuning tune(const std::vector<DeviceEntry>& devices, Project project, const TuneOptions& options);

} // namespace kp
