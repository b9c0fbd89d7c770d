#pragma once

#include "base/files.h"

#include <optional>

namespace kp {

/// What an open text or setup knows of its file.
struct KnownFile {
    std::string version;    ///< The digest of what was last read or written; empty if there has been no file.
    bool isMissing = false; ///< Another program has removed it.
    bool isBehind = false;  ///< It lacks something that no undoing here would take away.

    bool lacksWork() const { return isMissing || isBehind; }
};

/// A source, header or setup as it is on disk at this moment.
struct DiskFile {
    explicit DiskFile(const Path& path);

    bool exists() const { return !version.empty(); }

    std::optional<std::string> bytes;
    std::string problem; ///< Why a file that exists has no `bytes`.
    std::string version; ///< To compare with a KnownFile's.
};

} // namespace kp
