#pragma once

#include "jobs/marking/verdict.h"
#include "jobs/trials/trial_runner.h"

namespace kp {

/// What a run comes to as an answer: its flaw, with the task's limits on traffic, and messages for the learner.
/// It asks the run's runner where wrong values came from.
TrialResult assess(const TrialRun& run, const Trial& trial, const Reference& reference, const Task& task);

} // namespace kp
