#include "base/lists.h"
#include "base/parallel.h"
#include "base/system.h"
#include "data/files/column_order.h"
#include "data/files/file_elements.h"
#include "data/files/table_file.h"
#include "data/files/tables/bracketed_list.h"
#include "data/files/tables/table_outline.h"
#include "data/short_decimal.h"

namespace kp {
namespace {

class TableReader {
public:
    TableReader(const TableText& table, const Layout& layout, const FileHints& hints)
        : m_table(table), m_layout(layout), m_outline(outlineOf(table, layout, hints)) {}

    DataFile read() {
        findTargets();
        const std::vector<std::string_view> chunks = cutAtLines();
        std::vector<Bytes> parts(chunks.size());
        parallelFor(chunks.size(), [&](std::uint64_t index) { parts[index] = readRows(chunks[index]); });
        std::size_t size = 0;
        for (const Bytes& part : parts)
            size += part.size();
        Bytes packed;
        packed.reserve(size);
        preferHugePages(packed.data(), size);
        for (Bytes& part : parts)
            append(packed, std::exchange(part, {}));

        const Sizes shape = shapeOfElements({m_targets.size(), packed.size() / m_rowSize}, m_layout);
        return {std::make_shared<StoredElements>(m_layout, shape, withPadding(m_layout, std::move(packed))),
                m_outline.notes};
    }

private:
    using Column = TableOutline::Column;

    /// Where a column's number goes.
    struct Target {
        const Field* field;
        std::size_t offset; ///< In a row without padding.
    };

    void findTargets() {
        const std::vector<Field>& fields = m_layout.fields();
        const std::size_t count = std::ranges::count(m_outline.columns, Column::Numbers);
        if (count % fields.size() != 0 && !m_layout.isUniform())
            m_table.refuseAt(m_outline.rows, fmt::format("The row has {}, but {} holds {}.", counted(count, "number"),
                                                         m_layout.type().name, fields.size()));
        for (std::size_t column = 0; column < count; ++column) {
            m_targets.push_back({&fields[column % fields.size()], m_rowSize});
            m_rowSize += sizeOf(m_targets.back().field->scalar);
        }
        if (!m_outline.names.empty())
            m_targets = mapped(fieldsOfColumns(m_outline.names, namesOf(fields)),
                               [this](std::size_t field) { return m_targets[field]; });
    }

    std::vector<std::string_view> cutAtLines() const {
        constexpr std::size_t chunkSize = 1 << 18;
        std::vector<std::string_view> chunks;
        for (std::string_view rest = m_outline.rows; !rest.empty(); rest.remove_prefix(chunks.back().size()))
            chunks.push_back(rest.substr(0, rest.find('\n', chunkSize)));
        return chunks;
    }

    /// Takes a row of bare numbers with one separator between each two, as nearly all rows of a large table are,
    /// without splitting it first. False for any other row.
    bool takePlainRow(std::string_view& rest, std::byte* to) const {
        const char* at = rest.data();
        const char* const end = at + rest.size();
        for (const Target& target : m_targets) {
            if (&target != m_targets.data() && (at == end || *at++ != m_outline.dialect.separator))
                return false;
            const bool isRead = visitScalar(target.field->scalar, [&]<class T>(T value) {
                if constexpr (std::is_same_v<T, Half>) {
                    return false;
                } else {
                    const auto [next, error] = readNumber(at, end, value);
                    storeAs(value, to + target.offset);
                    at = next;
                    return error == std::errc();
                }
            });
            if (!isRead)
                return false;
        }
        if (at != end && *at != '\n' && *at != '\r')
            return false;
        while (at != end && (*at == '\n' || *at == '\r'))
            ++at;
        rest = {at, end};
        return true;
    }

    static void skipCell(std::string_view cell, Column column) {
        if (column == Column::RowNumbers && parseCount(cell))
            return;
        if (isSummaryLabel(cell))
            refuse("{} may sum up other rows, and then is no data. Remove the row, or give it another name.",
                   inQuotes(cell));
        if (column == Column::RowNumbers)
            refuse("{} stands among the row numbers. If that column is data, give it a heading.", inQuotes(cell));
        if (kindOfCell(cell) > CellKind::Label)
            refuse("{} may be data, but stands in a column of words or empty cells. Remove it, or fill the column with "
                   "numbers.",
                   inQuotes(cell));
    }

    void readRow(std::string_view line, const RowCells& cells, std::byte* to) const {
        const std::vector<Column>& columns = m_outline.columns;
        const auto isStray = [this](std::string_view cell) {
            return m_outline.dialect.separator == ' ' || kindOfCell(cell) == CellKind::Number;
        };
        if (cells.size() < columns.size() || std::any_of(cells.begin() + std::ssize(columns), cells.end(), isStray))
            refuse("The row {} has {}, unlike the first row of numbers, which has {}.", inQuotes(line),
                   counted(cells.size(), "cell"), columns.size());
        const Target* target = m_targets.data();
        for (std::size_t place = 0; place < cells.size(); ++place) {
            const Column column = place < columns.size() ? columns[place] : Column::Words;
            if (column != Column::Numbers) {
                skipCell(cells[place], column);
                continue;
            }
            m_outline.dialect.store(cells[place], *target->field, to + target->offset);
            ++target;
        }
    }

    Bytes readRows(std::string_view rest) const {
        const Dialect& dialect = m_outline.dialect;
        const bool mayBePlain = dialect.decimal == DecimalMark::Point && m_outline.columns.size() == m_targets.size();
        Bytes packed;
        RowCells cells;
        std::size_t used = 0;
        while (!rest.empty()) {
            if (used + m_rowSize > packed.size())
                packed.resize(2 * (used + m_rowSize));
            if (mayBePlain && takePlainRow(rest, &packed[used])) {
                used += m_rowSize;
                continue;
            }
            const std::string_view line = takeLine(rest);
            if (!dialect.split(line, cells))
                m_table.refuseAt(line, "A quote is not closed on its line. Take the line ends out of the cell.");
            if (line == "\"\"") // How pandas writes a missing value that is alone in its row.
                cells.emplace_back();
            if (cells.empty())
                continue;
            m_table.at(line, [&] { readRow(line, cells, &packed[used]); });
            used += m_rowSize;
        }
        packed.resize(used);
        return packed;
    }

    const TableText& m_table;
    const Layout& m_layout;
    TableOutline m_outline;
    std::vector<Target> m_targets;
    std::size_t m_rowSize = 0;
};

} // namespace

DataFile readTable(std::string_view text, const Path& path, const Layout& layout, const FileHints& hints) {
    requireText(text, path);
    text.remove_suffix(text.ends_with('\x1A')); // The end-of-file mark of old Windows programs.
    const TableText table{withoutByteOrderMark(text), path};
    if (SharedElements list = readBracketedList(table, layout))
        return {std::move(list)};
    return TableReader(table, layout, hints).read();
}

} // namespace kp
