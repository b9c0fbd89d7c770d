#pragma once

#include "base/text.h"

namespace kp {

using RowCells = std::vector<std::string_view>;

/// What a cell is, in whatever dialect. Those up to Label are surely not meant for a buffer.
enum class CellKind {
    Empty,
    Word,        ///< It has no digit.
    Placeholder, ///< "n/a", "#DIV/0!".
    Date,
    Label,     ///< "x1", "No 2".
    Statement, ///< "n = 5", "EUR 5".
    Quantity,  ///< "10%", "5 kg", "[1", "true".
    Number,
};

/// The `names` of enumerators count as numbers.
CellKind kindOfCell(std::string_view cell, const Strings& names = {});
bool isRowOfNumbers(std::string_view line, const Strings& names = {});
/// "Total", "Mean" and the like.
bool isSummaryLabel(std::string_view cell);

/// Nothing is left of a line that is all comment.
std::string_view withoutComment(std::string_view line);
/// Spreadsheets use a true minus sign, and group digits with special spaces or apostrophes.
std::string withAsciiMarks(std::string_view cell);
/// Fortran's 1.0D+00 and C's 1.0f as other programs write them.
std::string withPlainExponent(std::string number);

/// Whether the cells are `first`, `first` + 1 and so on, with nothing but digits.
bool countsFrom(const RowCells& cells, std::uint64_t first);
/// Whether the first of these rows of numbers could be a heading: pandas calls columns 0, 1, 2, and people use years.
bool mayBeNumberedHeading(const std::vector<RowCells>& rows);

} // namespace kp
