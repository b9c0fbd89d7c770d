#pragma once

#include "document/files/document.h"

namespace kp {

/// An open file with its unsaved changes: enough to open it again as it was.
struct Draft {
    struct Part {
        Path path;
        std::string text;
        KnownFile file; ///< It is behind if the text has unsaved changes.
    };

    Part source;
    std::optional<Part> setup;
    bool isOnDisk = false;
    bool hasByteOrderMark = false;
};

/// Takes what a draft needs at once. The slow part is left to the result, which any thread may call.
std::function<Draft()> draftOf(const Document& document, std::string text, bool isTextModified);
OpenedFile openDraft(Draft draft);

std::string bytesOf(const Draft& draft);
/// Nothing if the bytes are damaged, or of another format.
std::optional<Draft> readDraft(std::string_view bytes);

} // namespace kp
