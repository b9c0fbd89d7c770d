#pragma once

#include "data/files/tables/table_dialect.h"

namespace kp {

/// Where a table's numbers stand. What lies outside is surely no data; where that is in doubt, there is no outline.
struct TableOutline {
    enum class Column { Numbers, Words, RowNumbers };

    Dialect dialect;
    std::string_view rows;       ///< Without titles, headings and a row of totals.
    std::vector<Column> columns; ///< Up to the last of Numbers; any further ones are Words.
    Strings names;               ///< Of the columns of Numbers; none if there is no heading.
    Strings notes;
};

TableOutline outlineOf(const TableText& table, const Layout& layout, const FileHints& hints);

/// The first step towards the outline: the dialect, and the first row of data or of numbers that head them.
struct TableStart {
    Dialect dialect;
    RowCells above; ///< Lines that are not empty.
    std::string_view rows;
};

/// `names` are those of the enumerators that count as numbers.
TableStart startOf(const TableText& table, const Layout& layout, const Strings& names, const FileHints& hints);

/// Cuts off a last row that is called a total and is one. Refuses one that may be.
bool dropTotals(const TableText& table, const Dialect& dialect, std::string_view& rows);

} // namespace kp
