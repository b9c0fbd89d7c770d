#pragma once

#include "data/files/file_elements.h"

namespace kp {

/// One scalar of a NumPy item.
struct NpyField {
    std::string member; ///< The top-level name in a structured type.
    Scalar scalar = Scalar::UChar;
    bool bigEndian = false;
    std::size_t offset = 0;
    bool mayBePadding = false; ///< PyOpenCL gives the fourth lane of a float3 a name.
};

struct NpyHeader {
    std::vector<NpyField> fields;
    std::size_t itemSize = 0;
    bool structured = false;
    bool fortranOrder = false;
    Sizes axes; ///< The slowest first, as NumPy lists them.
    std::uint64_t dataOffset = 0;
};

NpyHeader readNpyHeader(const ByteSource& file);
/// Converts by value to the layout's types; reading refuses a value that does not fit. `path` is only for messages.
SharedElements readNpy(const ByteSource& file, const Path& path, const Layout& layout);
void writeNpy(const Elements& elements, const std::function<void(std::string_view)>& write);

/// `member` may be empty if there is only one.
SharedElements readNpz(const Path& path, const std::string& member, const Layout& layout);
void writeNpz(OutputFile& file, const Elements& elements);

inline constexpr std::string_view npyMagic = "\x93NUMPY";

} // namespace kp
