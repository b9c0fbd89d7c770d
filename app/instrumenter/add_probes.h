#pragma once

#include "protocol/probes.h"

namespace kp {

/// Reads the source as the target's compiler would, and writes its probed copy.
ProbedProgram addProbes(const AddProbes& request);

} // namespace kp
