#pragma once

#include "data/files/data_file.h"

namespace kp {

using RowCells = std::vector<std::string_view>;

/// How one text table spells its rows and numbers.
struct Dialect {
    char separator = ','; ///< A space stands for any run of white space; '\n' for a single column.
    DecimalMark decimal = DecimalMark::Point;

    /// Splits a line, taking off quotes, spaces and empty cells at the end. Empty rows and comments give no cells.
    void split(std::string_view line, RowCells& cells) const;
    /// The cell with a decimal point and no digit grouping, if it is a number spelled in this dialect's way.
    std::string plainNumber(std::string_view cell) const;
};

/// Whether the line holds numbers, or names among `words`, and nothing else, in whatever dialect.
bool isRowOfNumbers(std::string_view line, const Strings& words = {});

/// The table without the columns that hold words in every row of numbers, such as names or remarks. Nothing if there
/// are none. Lines keep their numbers.
std::optional<std::string> withoutWordColumns(std::string_view text);

/// The separator of `rows`, which begin with a row of numbers.
char separatorOf(std::string_view rows);

/// What the cells of a table show about its decimal mark.
struct DecimalEvidence {
    DecimalMark mark = DecimalMark::Point;
    std::string_view doubtful; ///< If the mark is Unknown, the first cell that could be read both ways.
};

DecimalEvidence decimalMarkOf(std::string_view rows, char separator);

/// What "1,5" on a line of its own is: two columns (Point), or one number (Comma).
DecimalEvidence readingOfLoneCommas(std::string_view rows);

} // namespace kp
