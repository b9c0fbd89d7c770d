#pragma once

namespace kp {

/// Removes the TemporaryFolders of processes that were killed, and so could not do it themselves.
void removeAbandonedFolders();

} // namespace kp
