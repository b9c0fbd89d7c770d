#pragma once

#include "base/files.h"
#include "base/text.h"

namespace kp {

enum class FileKind {
    Unknown, ///< Only its contents can tell.
    Raw,
    Npy,
    Npz,
    Table,
    MatrixMarket,
    Picture,
    Sound,
    Foreign, ///< Known, and refused by name.
};

enum class PictureCodec { None, Png, Jpeg, Tiff, Netpbm, Bmp, Gif };

struct FileFormat {
    std::string_view name; ///< Fit for "This is …".
    FileKind kind = FileKind::Foreign;
    std::string_view endings;                 ///< In lower case, with their dots and a space between each two.
    std::vector<std::string_view> signatures; ///< How its files begin; '?' stands for any byte.
    PictureCodec codec = PictureCodec::None;
    bool isWritten = true; ///< Unless it is foreign.
};

/// In lower case, with its dot.
std::string endingOf(const Path& path);
/// An ending that means nothing gives a format of the kind Unknown, and so do contents.
const FileFormat& formatByEnding(const Path& path);
const FileFormat& formatByContents(std::string_view start);
/// By the name's ending, in any case.
FileKind fileKindOf(const Path& path);

/// One choice in a file dialog.
struct FileFilter {
    std::string title;
    Strings endings; ///< With their dots.
};

enum class FileUse { Reading, Saving };

std::vector<FileFilter> dataFileFilters(FileUse use);

} // namespace kp
