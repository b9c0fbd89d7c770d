#pragma once

#include "setup/project.h"

namespace kp {

/// The values of a setup's constants and numeric defines, which may use each other in any order.
Scope scopeOf(const Project& project);

/// As scopeOf(), but it leaves out what has an error.
Scope scopeOrPartOf(const Setup& setup);

} // namespace kp
