#pragma once

#include "base/files.h"
#include "base/text.h"

namespace kp {

/// The names of the processes that were started with `folder` as their TMPDIR, whoever their parent now is.
Strings processesUsing(const Path& folder);
/// The names in a folder, in order, with spaces between; nothing if there is no folder.
std::string listing(const Path& folder);

} // namespace kp
