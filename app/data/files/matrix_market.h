#pragma once

#include "data/files/data_file.h"

// A dense MatrixMarket file is a table of one column under two lines of heading, so its numbers are read as cells are.

namespace kp {

/// Rows come out one after the other, as NumPy holds them. `path` is only for messages.
DataFile readMatrixMarket(std::string_view text, const Path& path, const Layout& layout);

void requireMatrixShape(const Layout& layout, const Sizes& shape);
void writeMatrixMarket(OutputFile& file, const Elements& elements);

} // namespace kp
