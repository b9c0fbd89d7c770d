#include "data/files/tables/table_outline.h"

#include <cmath>

namespace kp {
namespace {

std::string_view lastRowOf(std::string_view rows, const Dialect& dialect) {
    while (true) {
        const std::size_t start = rows.find_last_of("\r\n") + 1;
        if (start == 0 || !dialect.cellsOf(rows.substr(start)).empty())
            return rows.substr(start);
        rows = rows.substr(0, start - 1);
    }
}

/// Whether `totals` holds numbers, and each is the sum of its column.
bool sumsUp(const RowCells& totals, std::string_view rows, const Dialect& dialect) {
    const auto valueOf = [&](std::string_view cell) {
        const std::optional<Number> number = Number::parse(dialect.plainNumber(cell));
        return number ? number->real() : std::nan("");
    };
    std::vector<double> sums(totals.size());
    std::vector<double> magnitudes(totals.size());
    for (RowCells cells; !rows.empty();) {
        dialect.split(takeLine(rows), cells);
        for (std::size_t column = 0; column < std::min(cells.size(), totals.size()); ++column) {
            const double value = valueOf(cells[column]);
            sums[column] += value;
            magnitudes[column] += std::abs(value);
        }
    }
    bool hasSum = false;
    for (std::size_t column = 0; column < totals.size(); ++column) {
        if (kindOfCell(totals[column]) != CellKind::Number)
            continue;
        if (!(std::abs(valueOf(totals[column]) - sums[column]) <= 1e-6 * magnitudes[column]))
            return false;
        hasSum |= magnitudes[column] > 0;
    }
    return hasSum;
}

} // namespace

bool dropTotals(const TableText& table, const Dialect& dialect, std::string_view& rows) {
    const std::string_view line = lastRowOf(rows, dialect);
    const std::string_view above = rows.substr(0, line.data() - rows.data());
    if (above.empty())
        return false;
    const RowCells last = dialect.cellsOf(line);
    if (std::ranges::any_of(last, isSummaryLabel) && sumsUp(last, above, dialect)) {
        rows = above;
        return true;
    }
    const RowCells previous = dialect.cellsOf(lastRowOf(above, dialect));
    const bool lacksName = !last.empty() && last[0].empty() && !previous.empty() && !previous[0].empty();
    if (lacksName && sumsUp(last, above, dialect))
        table.refuseAt(line, "This row has no name, and holds the sums of those above. Remove it, or give it a name.");
    return false;
}

} // namespace kp
