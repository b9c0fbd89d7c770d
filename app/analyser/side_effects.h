#pragma once

#include "analyser/cursors.h"

namespace kp {

/// What evaluating a variable's initialiser might change, such as "calls atomic_inc"; empty if nothing.
std::string sideEffectOf(CXCursor variable);

} // namespace kp
