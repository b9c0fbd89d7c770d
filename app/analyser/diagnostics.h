#pragma once

#include "analyser/unit.h"

namespace kp {

/// Clang's errors and warnings, with their ranges and fixes.
Messages diagnosticsOf(const Unit& unit);

} // namespace kp
