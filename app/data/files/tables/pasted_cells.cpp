#include "base/lists.h"
#include "data/files/table_file.h"
#include "data/files/tables/table_dialect.h"

namespace kp {

std::vector<Strings> readPastedCells(std::string_view text) {
    const DecimalEvidence evidence = decimalMarkOf(text, '\t');
    if (evidence.mark == DecimalMark::Unknown)
        refuse("{} is ambiguous: the comma may set off decimals or thousands. Copy it without digit grouping, or with "
               "a decimal point.",
               inQuotes(evidence.doubtful));
    const Dialect dialect{'\t', evidence.mark};
    std::vector<Strings> rows;
    RowCells cells;
    while (!text.empty()) {
        dialect.split(takeLine(text), cells);
        if (!cells.empty())
            rows.push_back(mapped(cells, [&](std::string_view cell) {
                const std::string plain = dialect.plainNumber(cell);
                return Number::parse(plain) ? plain : std::string(cell);
            }));
    }
    return rows;
}

} // namespace kp
