#pragma once

#include "data/files/data_file.h"
#include "data/files/tables/table_cells.h"

namespace kp {

/// A file's text, for saying on which line a part of it is wrong.
struct TableText {
    std::string_view text;
    Path path;

    int lineOf(std::string_view place) const;
    [[noreturn]] void refuseAt(std::string_view place, std::string_view reason,
                               Ambiguity ambiguity = Ambiguity::None) const;

    /// Runs `work`, and gives its failure the line of `place`.
    template <class Work>
    void at(std::string_view place, Work work) const {
        try {
            work();
        } catch (const Failure& failure) {
            refuseAt(place, failure.message.text);
        }
    }
};

/// How one text table spells its rows and numbers.
struct Dialect {
    char separator = ','; ///< A space stands for any run of white space; '\n' for a single column.
    DecimalMark decimal = DecimalMark::Point;

    /// Splits a line, taking off quotes, spaces and empty cells at the end. Empty rows and comments give no cells.
    /// False if a quote is left open.
    bool split(std::string_view line, RowCells& cells) const;
    RowCells cellsOf(std::string_view line) const;
    /// The cell with a decimal point and no digit grouping, if it is a number spelled in this dialect's way.
    std::string plainNumber(std::string_view cell) const;
    /// Refuses what is not a number, or does not fit.
    void store(std::string_view cell, const Field& field, std::byte* to) const;
    std::string whyNoNumber(std::string_view cell) const;
};

/// The separator of `rows`, which begin with a row of numbers or of the `names` of enumerators.
char separatorOf(std::string_view rows, const Strings& names);

/// What the cells of a table show about its decimal mark.
struct DecimalEvidence {
    DecimalMark mark = DecimalMark::Point;
    std::string_view doubtful; ///< If the mark is Unknown, the first cell that could be read both ways.
};

DecimalEvidence decimalMarkOf(std::string_view rows, char separator);

/// What "1,5" on a line of its own is: two columns (Point), or one number (Comma).
DecimalEvidence readingOfLoneCommas(std::string_view rows);

/// If each line could be one number with its thousands set off by commas: the first with a group such as ",050".
std::optional<std::string_view> signOfGroupedThousands(std::string_view rows);

} // namespace kp
