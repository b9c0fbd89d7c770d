#pragma once

#include "document/editing/setup_document.h"

namespace kp {

/// An open file. Its text lives in an editor, as the file's own bytes less any byte order mark.
struct Document {
    Path path;
    bool isOnDisk = false;
    bool hasByteOrderMark = false;
    std::unique_ptr<SetupDocument> setup; ///< Null for a header or other file that is only edited.
    KnownFile file;

    std::string example; ///< Its path among the examples, if it began as one.

    /// Saves the text, if `text` is given, and the setup beside it. If either cannot be written, neither is. Under
    /// a header's name it saves no setup.
    void saveAs(const Path& target, std::optional<std::string_view> text);
};

/// By its ending.
bool isHeaderPath(const Path& path);
/// Whether a text may define a kernel. One that does not, and that a source includes, is a header whatever its name.
bool mentionsKernel(std::string_view text);
/// The setup beside a source, or an empty one.
std::unique_ptr<SetupDocument> openSetupOf(const Path& source);

struct OpenedFile {
    Document document;
    std::string text;
};

/// A source with the setup beside it, the source of a setup, or a header.
OpenedFile openFile(const Path& path);
/// As text alone, whatever it is.
OpenedFile openAsText(const Path& path);
/// A source that has no file yet.
OpenedFile newSource(const std::string& name, std::string text, std::string setupText);

} // namespace kp
