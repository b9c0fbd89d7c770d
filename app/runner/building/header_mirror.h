#pragma once

#include "base/files.h"
#include "protocol/source.h"

namespace kp {

/// A source's headers, written into the runner's working folder for the length of one build. The driver thus sees
/// unsaved text, and paths without spaces. The folder is named after its contents, so no driver's cache can be stale.
class HeaderMirror {
public:
    explicit HeaderMirror(const ProgramSource& source);
    HeaderMirror(const HeaderMirror&) = delete;
    ~HeaderMirror();

    Strings includeOptions() const;
    /// Puts the user's folders in place of ours.
    std::string withRealPaths(std::string text) const;

private:
    const ProgramSource& m_source;
    std::string m_folder;
};

} // namespace kp
