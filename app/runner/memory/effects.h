#pragma once

#include "protocol/run_effects.h"
#include "runner/memory/workspace.h"

namespace kp {

RunEffects effectsOf(const Workspace& workspace, const FindEffects& request);

/// The first that runs have made, in the first buffer that has one.
std::optional<FirstNaN> firstNaN(const Workspace& workspace);

} // namespace kp
