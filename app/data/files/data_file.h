#pragma once

#include "base/text.h"
#include "data/elements.h"

namespace kp {

enum class DecimalMark { Unknown, Point, Comma };

/// Whether a table's first row is a heading, where it holds numbers too.
enum class HeadingRow { Unknown, Present, Absent };

/// The keys beside a file's name in a setup, which settle what the file leaves open.
struct FileChoices {
    DecimalMark decimal = DecimalMark::Unknown;
    HeadingRow heading = HeadingRow::Unknown;
    std::string member; ///< An array of a .npz.
    bool raw = false;   ///< Its bytes, whatever its format.

    bool operator==(const FileChoices&) const = default;
};

/// What the setup knows that can settle how a file is read.
struct FileHints {
    FileChoices chosen;
    std::uint64_t count = 0; ///< Elements; 0 if the file decides.

    bool operator==(const FileHints&) const = default;
};

struct DataFile {
    SharedElements elements;
    Strings notes; ///< What was left out or converted.
};

/// Reads only the header of a packed file, so its shape can be refused before it takes any memory.
DataFile openDataFile(const Path& path, const Layout& layout, const FileHints& hints = {});

/// Refuses what the path's format cannot hold, whatever the values.
void requireSavable(const Path& path, const Layout& layout, const Sizes& shape);
/// Returns notes on what was left out or assumed. A sound takes its rate from the first sound among `inputs`.
Strings saveDataFile(const Path& path, const Elements& elements, const std::vector<Path>& inputs = {});

} // namespace kp
