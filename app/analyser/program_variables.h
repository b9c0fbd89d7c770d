#pragma once

#include "analyser/unit.h"

namespace kp {

/// Whether any variable can change and outlives a launch: one at program scope, or a function's static one.
bool hasProgramVariables(const Unit& unit);

} // namespace kp
