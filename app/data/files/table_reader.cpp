#include "base/failure.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/system.h"
#include "data/files/table_dialect.h"
#include "data/files/table_file.h"
#include "data/number_text.h"
#include "data/short_decimal.h"

#include <array>
#include <numeric>

namespace kp {
namespace {

bool isFailedNumber(std::string_view cell) {
    const bool beginsAsNumber = cell.find_first_of("0123456789") == cell.find_first_not_of("+-.$(") && !cell.empty();
    const auto isDecimal = [](const std::string& word) { return containsText(word, ".") && Number::parse(word); };
    const bool hasWideDigits = cell.size() > 2 && cell.starts_with("\xEF\xBC") && (cell[2] & 0xF0) == 0x90;
    return (beginsAsNumber && !containsText(cell, " ")) || std::ranges::any_of(splitWords(cell), isDecimal) ||
           hasWideDigits || isRowOfNumbers(cell) || cell.starts_with('#') ||
           contains(std::array{"n/a", "na", "null", "none", "true", "false", "-"}, lowerCase(cell));
}

struct Column {
    const Field* field;
    std::size_t offset; ///< In a row without padding.

    bool operator==(const Column&) const = default;
};

class TableReader {
public:
    TableReader(std::string_view text, const Path& path, const Layout& layout, const FileHints& hints)
        : m_text(withoutByteOrderMark(text)), m_rows(m_text), m_path(path), m_layout(layout), m_hints(hints) {
        requireText(m_text, path);
        if (m_rows.ends_with('\x1A')) // The end-of-file mark of old Windows programs.
            m_rows.remove_suffix(1);
    }

    DataFile read() {
        if (!skipHeadings() && !skipWordColumns()) {
            if (m_headings.empty())
                refuse("The table holds no numbers.");
            refuseAt(m_headings.back(),
                     fmt::format("No row holds only numbers; this one is {}.", inQuotes(m_headings.back())));
        }
        chooseDialect();
        findColumns();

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

        const Sizes shape = shapeOfElements({m_columns.size(), packed.size() / m_rowSize}, m_layout);
        return {std::make_shared<StoredElements>(m_layout, shape, withPadding(m_layout, std::move(packed))), m_notes};
    }

private:
    int lineOf(std::string_view place) const {
        int line = 1;
        for (std::string_view rest = m_text; takeLine(rest), rest.data() <= place.data() && !rest.empty();)
            ++line;
        return line;
    }

    [[noreturn]] void refuseAt(std::string_view place, const std::string& text) const {
        const int line = lineOf(place);
        throw Failure(Status::Invalid, fmt::format("Line {}: {}", line, text), {m_path, line});
    }

    bool skipWordColumns() {
        std::optional<std::string> narrowed = withoutWordColumns(m_text);
        if (!narrowed)
            return false;
        m_rows = m_text = m_narrowed = std::move(*narrowed);
        m_headings.clear();
        m_notes.emplace_back("Columns of words were skipped.");
        return skipHeadings();
    }

    /// False if no row of numbers follows them.
    bool skipHeadings() {
        Strings words;
        for (const Field& field : m_layout.fields())
            append(words, namesOf(field.enumerators));
        for (std::string_view rest = m_rows; !rest.empty(); m_rows = rest) {
            const std::string_view line = takeLine(rest);
            if (isRowOfNumbers(line, words))
                return true;
            if (line.find_first_not_of(",;| \t\"") != std::string_view::npos && !lowerCase(line).starts_with("sep="))
                m_headings.push_back(line);
        }
        return false;
    }

    DecimalEvidence evidenceOfLoneCommas() const {
        const std::size_t lanes = m_layout.fields().size();
        if (lanes != 1 || !isFloating(m_layout.fields()[0].scalar) ||
            (!m_headings.empty() && containsText(m_headings.back(), ",")))
            return {};
        const DecimalEvidence evidence = readingOfLoneCommas(m_rows);
        if (evidence.mark != DecimalMark::Unknown || m_hints.count == 0)
            return evidence;
        return {splitWords(m_rows).size() == m_hints.count ? DecimalMark::Comma : DecimalMark::Point};
    }

    void chooseDialect() {
        m_dialect = {separatorOf(m_rows), m_hints.decimal};
        const bool bareCommas = m_dialect.separator == ',' && !containsText(m_rows, "\"");
        if (m_dialect.decimal == DecimalMark::Unknown) {
            const DecimalEvidence evidence =
                bareCommas ? evidenceOfLoneCommas() : decimalMarkOf(m_rows, m_dialect.separator);
            if (evidence.mark == DecimalMark::Unknown)
                refuseAt(evidence.doubtful,
                         fmt::format("{} is ambiguous: the mark in it may set off decimals, or {}. Say which mark "
                                     "decimals take, with decimal = \",\" or \".\" beside the file's name.",
                                     inQuotes(evidence.doubtful), bareCommas ? "columns" : "thousands"));
            m_dialect.decimal = evidence.mark;
        }
        if (bareCommas && m_dialect.decimal == DecimalMark::Comma)
            m_dialect.separator = '\n';
    }

    /// Checks that what stands above the numbers is not a damaged row of them, and returns the column names.
    RowCells readHeadings(std::size_t width) {
        RowCells names;
        RowCells cells;
        for (const std::string_view line : m_headings) {
            m_dialect.split(line, cells);
            const auto failed = std::ranges::count_if(cells, isFailedNumber);
            if (failed > 0 && (cells.size() == width || failed > 1))
                refuseAt(line, fmt::format("{} is neither a heading nor a row of numbers.", inQuotes(line)));
            if (cells.size() == width)
                names = cells;
        }
        if (!m_headings.empty())
            m_notes.push_back(fmt::format("The numbers begin on line {}; the text above was skipped.", lineOf(m_rows)));
        return names;
    }

    void findColumns() {
        std::string_view rest = m_rows;
        RowCells first;
        m_dialect.split(takeLine(rest), first);
        m_width = first.size();
        m_margin = std::ranges::find_if_not(first, &std::string_view::empty) - first.begin();
        const RowCells names = readHeadings(m_width);
        // pandas and R number the rows in a first column that has no heading.
        m_rowNumbers = m_margin == 0 && names.size() > 1 && names[0].empty() && !names[1].empty();
        if (m_rowNumbers)
            m_notes.emplace_back("The first column has no heading, and was skipped as row numbers.");

        const std::vector<Field>& fields = m_layout.fields();
        const std::size_t skipped = m_margin + m_rowNumbers;
        const std::size_t count = m_width - skipped;
        if (count == 0)
            refuseAt(m_rows, "The row is empty.");
        if (count % fields.size() != 0 && !m_layout.isUniform())
            refuseAt(m_rows, fmt::format("The row has {}, but {} holds {}.", counted(count, "number"),
                                         m_layout.type().name, fields.size()));
        for (std::size_t column = 0; column < count; ++column) {
            m_columns.push_back({&fields[column % fields.size()], m_rowSize});
            m_rowSize += sizeOf(m_columns.back().field->scalar);
        }
        if (!names.empty() && count == fields.size())
            orderByName({names.begin() + static_cast<std::ptrdiff_t>(skipped), names.end()});
    }

    /// Columns are taken by name if the headings are the names of the fields, and by position otherwise.
    void orderByName(const RowCells& names) {
        std::vector<Column> ordered;
        for (const std::string_view name : names) {
            const auto column = std::ranges::find_if(m_columns, [&](const Column& candidate) {
                return lowerCase(candidate.field->name) == lowerCase(name);
            });
            if (column == m_columns.end() || contains(ordered, *column))
                return;
            ordered.push_back(*column);
        }
        m_columns = ordered;
    }

    std::vector<std::string_view> cutAtLines() const {
        constexpr std::size_t chunkSize = 1 << 18;
        std::vector<std::string_view> chunks;
        for (std::string_view rest = m_rows; !rest.empty(); rest.remove_prefix(chunks.back().size()))
            chunks.push_back(rest.substr(0, rest.find('\n', chunkSize)));
        return chunks;
    }

    void readCell(std::string_view cell, const Field& field, std::byte* to) const {
        if (m_dialect.decimal == DecimalMark::Point && storeLiteral(field.scalar, cell, to))
            return;
        if (findNamed(field.enumerators, cell))
            return storeText(field, cell, {}, to);
        if (cell.empty())
            refuse("A cell is empty. Fill it, with nan if there is no value.");
        if (!storeLiteral(field.scalar, m_dialect.plainNumber(cell), to))
            refuse("{} is not a number{}.", inQuotes(cell),
                   m_dialect.decimal == DecimalMark::Comma ? " with a decimal comma, as this table writes them" : "");
    }

    /// Takes a row of bare numbers with one separator between each two, as nearly all rows of a large table are,
    /// without splitting it first. False for any other row.
    bool takePlainRow(std::string_view& rest, std::byte* to) const {
        const char* at = rest.data();
        const char* const end = at + rest.size();
        for (const Column& column : m_columns) {
            if (&column != m_columns.data() && (at == end || *at++ != m_dialect.separator))
                return false;
            const bool isRead = visitScalar(column.field->scalar, [&]<class T>(T value) {
                if constexpr (std::is_same_v<T, Half>) {
                    return false;
                } else {
                    const auto [next, error] = readNumber(at, end, value);
                    storeAs(value, to + column.offset);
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

    Bytes readRows(std::string_view rest) const {
        const bool mayBePlain = m_dialect.decimal == DecimalMark::Point && m_width == m_columns.size();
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
            m_dialect.split(line, cells);
            if (cells.empty())
                continue;
            if (cells.size() != m_width ||
                (m_margin > 0 && !std::all_of(&cells[0], &cells[m_margin], std::mem_fn(&std::string_view::empty))))
                refuseAt(line, fmt::format(
                                   "The row {} has {}, unlike the first row of numbers, which has {}.", inQuotes(line),
                                   counted(cells.size() - std::ranges::count(cells, ""), "cell"), m_width - m_margin));
            try {
                const std::string_view* cell = &cells[m_margin + m_rowNumbers];
                for (const Column& column : m_columns)
                    readCell(*cell++, *column.field, &packed[used + column.offset]);
            } catch (const Failure& failure) {
                refuseAt(line, failure.message.text);
            }
            used += m_rowSize;
        }
        packed.resize(used);
        return packed;
    }

    std::string_view m_text;
    std::string_view m_rows;
    const Path& m_path;
    const Layout& m_layout;
    FileHints m_hints;

    std::string m_narrowed;
    RowCells m_headings;
    Dialect m_dialect;
    std::size_t m_width = 0;
    std::size_t m_margin = 0; ///< Empty columns on the left.
    bool m_rowNumbers = false;
    std::vector<Column> m_columns;
    std::size_t m_rowSize = 0;
    Strings m_notes;
};

} // namespace

DataFile readTable(std::string_view text, const Path& path, const Layout& layout, const FileHints& hints) {
    return TableReader(text, path, layout, hints).read();
}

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
