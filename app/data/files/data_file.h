#pragma once

#include "base/text.h"
#include "data/elements.h"

namespace kp {

enum class FileKind { Raw, Npy, Table, Picture };

/// By the name's ending, in any case.
FileKind fileKindOf(const Path& path);

enum class DecimalMark { Unknown, Point, Comma };

/// What the setup knows that can settle how a file is read.
struct FileHints {
    DecimalMark decimal = DecimalMark::Unknown;
    std::uint64_t count = 0; ///< Elements; 0 if the file decides.

    bool operator==(const FileHints&) const = default;
};

struct DataFile {
    SharedElements elements;
    Strings notes; ///< What was left out or converted.
};

DataFile openDataFile(const Path& path, const Layout& layout, const FileHints& hints = {});
void saveDataFile(const Path& path, const Elements& elements);

// What the readers and writers of the formats share.

/// Elements that stand in a file just as they do on the device.
SharedElements elementsInFile(InputFile file, std::uint64_t offset, Layout layout, Sizes shape);
/// The shape of the elements in an array of numbers with these axes, the fastest first.
Sizes shapeOfElements(Sizes axes, const Layout& layout);
/// The size of an element without its padding.
std::size_t packedSize(const Layout& layout);
Bytes withoutPadding(const Layout& layout, Bytes elements);
Bytes withPadding(const Layout& layout, Bytes packed);

} // namespace kp
