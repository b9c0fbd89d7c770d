#pragma once

#include "data/elements.h"

namespace kp {

/// One scalar of a NumPy item.
struct NpyField {
    std::string member; ///< The top-level name in a structured type.
    Scalar scalar = Scalar::UChar;
    bool bigEndian = false;
    std::size_t offset = 0;
};

struct NpyHeader {
    std::vector<NpyField> fields;
    std::size_t itemSize = 0;
    bool structured = false;
    bool fortranOrder = false;
    Sizes axes; ///< The slowest first, as NumPy lists them.
    std::uint64_t dataOffset = 0;
};

NpyHeader readNpyHeader(const InputFile& file);
/// Converts by value to the layout's types; reading refuses a value that does not fit.
SharedElements readNpy(InputFile file, const Layout& layout);
void writeNpy(OutputFile& file, const Elements& elements);

inline constexpr std::string_view npyMagic = "\x93NUMPY";

} // namespace kp
