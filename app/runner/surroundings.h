#pragma once

#include "base/files.h"

// What a runner arranges for its driver, before loading it.

namespace kp {

/// Makes `folder` the working folder, and the place for those of the driver's files that have no other.
void settleIn(const Path& folder);

/// PoCL puts the private arrays of a whole group on the stack of one thread. This gives later threads room for that;
/// what they do not touch costs only addresses.
void enlargeThreadStacks();

} // namespace kp
