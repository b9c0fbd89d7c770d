#pragma once

#include "document/setup_document.h"

namespace kp {

/// An open file. Its text lives in an editor, as the file's own bytes less any byte order mark.
struct Document {
    Path path;
    bool isOnDisk = false;
    bool hasByteOrderMark = false;
    std::unique_ptr<SetupDocument> setup; ///< Null for a header or other file that is only edited.
    KnownFile file;

    /// Saves the text, if `text` is given, and the setup beside it. If either cannot be written, neither is.
    void saveAs(const Path& target, std::optional<std::string_view> text);
};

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
