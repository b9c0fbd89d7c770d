#pragma once

#include "base/files.h"

#include <optional>

namespace kp {

/// Why a program could not keep its files in `folder`, such as "Read-only file system"; nothing if it could.
std::optional<std::string> whyUnwritable(const Path& folder);

/// Removes the TemporaryFolders of processes that were killed, and so could not do it themselves.
void removeAbandonedFolders();

} // namespace kp
