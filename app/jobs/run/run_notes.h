#pragma once

#include "jobs/run/outcome.h"
#include "setup/project.h"

// What a run that ended well may still hide from the user.

namespace kp {

/// After a whole run: the steps that are disabled or launched nothing; and under a guess, the source's other kernels.
Messages notesOnWhatDidNotRun(const Project& project, const Outcome& outcome, bool isGuessed);

Messages notesOnEffects(const RunEffects& effects, const Plan& plan);

/// For a fault, a crash or a timeout on a setup with guesses.
Message guessMayBeTheCause();

} // namespace kp
