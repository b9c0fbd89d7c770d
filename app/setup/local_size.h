#pragma once

#include "setup/setup.h"

namespace kp {

/// Gives a step a new local size. A number for a side that a constant names changes the constant instead, so that local
/// arguments and per-group buffers follow it.
void setLocalSize(Setup& setup, Launch& launch, Extent sides);

} // namespace kp
