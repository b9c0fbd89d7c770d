#include "base/lists.h"
#include "data/files/tables/table_outline.h"

#include <map>

namespace kp {
namespace {

class StartFinder {
public:
    StartFinder(const TableText& table, const Layout& layout, const Strings& names, const FileHints& hints)
        : m_table(table), m_layout(layout), m_names(names), m_hints(hints), m_dialect{',', hints.chosen.decimal} {}

    TableStart find() {
        const bool foundPlainRow = readFirstLines();
        if (m_lines.empty())
            refuse("The table holds no numbers.");
        const std::size_t first = foundPlainRow ? startAbovePlainRow() : startAmongWords();
        const std::string_view rows = from(m_lines[first]);
        if (m_dialect.decimal == DecimalMark::Unknown)
            adopt(decimalMarkOf(rows, m_dialect.separator), "thousands");
        m_lines.resize(first);
        return {m_dialect, m_lines, rows};
    }

private:
    std::string_view from(std::string_view line) const {
        return m_table.text.substr(line.data() - m_table.text.data());
    }

    /// Up to the first that holds nothing but numbers; false if none does.
    bool readFirstLines() {
        int withDigits = 0;
        for (std::string_view rest = m_table.text; !rest.empty() && withDigits < 200;) {
            const std::string_view line = takeLine(rest);
            const std::string_view bare = line.substr(line.starts_with('"'));
            if (bare.size() > 4 && lowerCase(bare.substr(0, 4)) == "sep=" && m_lines.empty()) {
                m_dialect.separator = bare.substr(4).starts_with("\\t") ? '\t' : bare[4];
                m_isDeclared = true;
            } else if (line.find_first_not_of(",;| \t\"") != std::string_view::npos) {
                m_lines.push_back(line);
                if (holdsOnlyNumbers(line))
                    return true;
                withDigits += std::ranges::any_of(withoutComment(line), isDigit);
            }
        }
        return false;
    }

    bool holdsOnlyNumbers(std::string_view line) const {
        return m_isDeclared ? isRowOfNumbers(replaced(line, {&m_dialect.separator, 1}, ","), m_names)
                            : isRowOfNumbers(line, m_names);
    }

    std::vector<std::size_t> placesOfNumbers(std::string_view line) const {
        const RowCells cells = m_dialect.cellsOf(line);
        std::vector<std::size_t> places;
        for (std::size_t place = 0; place < cells.size(); ++place)
            if (kindOfCell(cells[place], m_names) == CellKind::Number)
                places.push_back(place);
        return places;
    }

    /// Rows above it may be data too, with a name or a remark where it has an empty cell.
    std::size_t startAbovePlainRow() {
        const std::string_view rows = from(m_lines.back());
        if (!m_isDeclared)
            m_dialect.separator = separatorOf(rows, m_names);
        if (!m_isDeclared && m_dialect.separator == ',' && !containsText(rows, "\""))
            settleBareCommas(rows);
        std::size_t first = m_lines.size() - 1;
        if (m_dialect.separator == ' ' || first == 0)
            return first;
        const std::vector<std::size_t> places = placesOfNumbers(m_lines.back());
        for (std::size_t line = first; line-- > 0;) {
            if (withoutComment(m_lines[line]).empty())
                continue;
            if (placesOfNumbers(m_lines[line]) != places)
                break;
            first = line;
        }
        return first;
    }

    /// The data begin with the first row that has its numbers where most rows have theirs.
    std::size_t startAmongWords() {
        const auto hasDigits = [](std::string_view line) { return std::ranges::any_of(withoutComment(line), isDigit); };
        const auto last = std::find_if(m_lines.rbegin(), m_lines.rend(), hasDigits);
        if (last == m_lines.rend())
            refuse("The table holds no numbers. To take text as its bytes, put raw = true beside the file's name.");
        for (const char separator : {',', '|', ';', '\t'})
            if (!m_isDeclared && Dialect{separator}.cellsOf(*last).size() > 1)
                m_dialect.separator = separator;

        const auto placesByLine = mapped(m_lines, [this](std::string_view line) { return placesOfNumbers(line); });
        std::map<std::vector<std::size_t>, int> uses;
        for (const std::vector<std::size_t>& places : placesByLine)
            uses[places] += !places.empty();
        const auto commonest = std::ranges::max_element(
            placesByLine, {}, [&](const auto& places) { return std::pair(uses.at(places), places.size()); });
        if (commonest->empty())
            m_table.refuseAt(*last,
                             fmt::format("No row holds only numbers; this one is {}. Write them plainly, without "
                                         "units, percent signs or words.",
                                         inQuotes(*last)));
        return commonest - placesByLine.begin();
    }

    /// Commas without quotes may stand inside the numbers of a single column.
    void settleBareCommas(std::string_view rows) {
        const bool mayBeOneColumn =
            m_layout.fields().size() == 1 && (m_lines.size() == 1 || !containsText(m_lines.end()[-2], ","));
        const auto shapeFitsOneColumn = [&] { return splitWords(rows).size() == m_hints.count; };
        const auto grouped = mayBeOneColumn ? signOfGroupedThousands(rows) : std::nullopt;
        if (grouped && (m_hints.count == 0 || shapeFitsOneColumn())) {
            if (m_dialect.decimal == DecimalMark::Unknown)
                adopt({DecimalMark::Unknown, *grouped}, "thousands, or columns (for which, begin the file with sep=,)");
            m_dialect.separator = '\n';
            return;
        }
        if (m_dialect.decimal == DecimalMark::Unknown) {
            DecimalEvidence evidence;
            if (mayBeOneColumn && !grouped && isFloating(m_layout.fields()[0].scalar))
                evidence = readingOfLoneCommas(rows);
            if (evidence.mark == DecimalMark::Unknown && m_hints.count != 0)
                evidence.mark = shapeFitsOneColumn() ? DecimalMark::Comma : DecimalMark::Point;
            adopt(evidence, "columns");
        }
        if (m_dialect.decimal == DecimalMark::Comma)
            m_dialect.separator = '\n';
    }

    void adopt(const DecimalEvidence& evidence, std::string_view alternative) {
        if (evidence.mark == DecimalMark::Unknown)
            m_table.refuseAt(evidence.doubtful,
                             fmt::format("{} is ambiguous: the mark in it may set off decimals, or {}. Say which mark "
                                         "decimals take, with decimal = \",\" or \".\" beside the file's name.",
                                         inQuotes(evidence.doubtful), alternative),
                             Ambiguity::Decimal);
        m_dialect.decimal = evidence.mark;
    }

    const TableText& m_table;
    const Layout& m_layout;
    const Strings& m_names;
    const FileHints& m_hints;
    Dialect m_dialect;
    bool m_isDeclared = false; ///< By a first line such as "sep=;".
    RowCells m_lines;
};

} // namespace

TableStart startOf(const TableText& table, const Layout& layout, const Strings& names, const FileHints& hints) {
    return StartFinder(table, layout, names, hints).find();
}

} // namespace kp
