#include "data/files/tables/table_outline.h"

#include "base/lists.h"
#include "data/files/column_order.h"

#include <set>

namespace kp {
namespace {

std::string_view cellAt(const RowCells& row, std::size_t place) {
    return place < row.size() ? row[place] : "";
}

class Outliner {
public:
    using Column = TableOutline::Column;

    Outliner(const TableText& table, const Layout& layout, const FileHints& hints)
        : m_table(table), m_layout(layout), m_hints(hints) {
        for (const Field& field : layout.fields())
            append(m_enumerators, namesOf(field.enumerators));
    }

    TableOutline outline() {
        const TableStart start = startOf(m_table, m_layout, m_enumerators, m_hints);
        m_outline = {start.dialect, start.rows};
        m_above = start.above;
        takeSample();
        checkLinesAbove();
        if (isFirstRowHeading()) {
            m_above.push_back(takeLine(m_outline.rows));
            takeSample();
        }
        if (!m_above.empty())
            m_outline.notes.push_back(fmt::format("The numbers begin on line {}; the text above was skipped.",
                                                  m_table.lineOf(m_outline.rows)));
        if (dropTotals(m_table, start.dialect, m_outline.rows)) {
            m_outline.notes.emplace_back("The last row holds the sums of the others, and was skipped.");
            takeSample();
        }
        findColumns();
        findRowNumbers();
        findNames();
        return m_outline;
    }

private:
    CellKind kindOf(std::string_view cell) const { return kindOfCell(cell, m_enumerators); }

    /// The first rows stand for all; each later one is held to what they show as it is read.
    void takeSample() {
        m_sample.clear();
        std::size_t cellCount = 0;
        for (std::string_view rest = m_outline.rows;
             !rest.empty() && m_sample.size() < 200 && (cellCount < 5000 || m_sample.size() < 3);) {
            if (RowCells cells = m_outline.dialect.cellsOf(takeLine(rest)); !cells.empty()) {
                cellCount += cells.size();
                m_sample.push_back(std::move(cells));
            } else if (m_sample.empty()) {
                m_outline.rows = rest;
            }
        }
        if (m_sample.empty())
            refuse("The table holds no numbers below its heading.");
        m_places.clear();
        for (std::size_t place = 0; place < m_sample[0].size(); ++place)
            if (kindOf(m_sample[0][place]) == CellKind::Number)
                m_places.push_back(place);
        if (m_places.empty())
            m_table.refuseAt(m_outline.rows, "This row holds no number.");
    }

    bool spansTheNumbers(const RowCells& heading) const {
        const std::size_t widest = std::ranges::max(m_sample, {}, &RowCells::size).size();
        return heading.size() > m_places.back() && (heading.size() <= widest || m_outline.dialect.separator != ' ');
    }

    bool mayBeDamagedRow(const RowCells& cells) const {
        const auto isValue = [this](std::string_view cell) {
            return kindOf(cell) >= CellKind::Quantity || kindOf(cell) == CellKind::Placeholder;
        };
        const auto values = std::ranges::count_if(cells, isValue);
        const auto first = std::ranges::find_if_not(cells, &std::string_view::empty);
        return values > 1 ||
               (values == 1 && (spansTheNumbers(cells) || (isValue(*first) && !containsText(*first, " "))));
    }

    void checkLinesAbove() {
        for (const std::string_view line : m_above) {
            const RowCells cells = m_outline.dialect.cellsOf(line);
            m_hasHeading |= spansTheNumbers(cells);
            if (!mayBeDamagedRow(cells))
                continue;
            m_hasDoubtfulHeading = true;
            if (m_hints.chosen.heading == HeadingRow::Absent)
                m_table.refuseAt(line, fmt::format("{} is not a row of numbers like the others.", inQuotes(line)));
            if (m_hints.chosen.heading == HeadingRow::Unknown)
                m_table.refuseAt(line,
                                 fmt::format("{} is neither a plain heading nor a row of numbers like the others. Mend "
                                             "it, or skip it with heading = true beside the file's name.",
                                             inQuotes(line)),
                                 Ambiguity::Heading);
        }
    }

    bool isFirstRowHeading() const {
        const std::vector<RowCells> numbers = mapped(m_sample, [this](const RowCells& row) {
            return mapped(m_places, [&](std::size_t place) { return cellAt(row, place); });
        });
        // Whole numbers between spaces are a list of edges or indices, which pandas is seldom asked to write.
        const bool isIndexList =
            m_outline.dialect.separator == ' ' && numbers.size() > 1 &&
            std::ranges::all_of(numbers[1], [](auto cell) { return parseCount(cell).has_value(); });
        const bool isNumbered = !isIndexList && mayBeNumberedHeading(numbers);
        if (m_hints.chosen.heading == HeadingRow::Present)
            return !(m_hasHeading || m_hasDoubtfulHeading) ||
                   (isNumbered && !m_hasDoubtfulHeading && m_places.size() == 1);
        if (m_hints.chosen.heading == HeadingRow::Absent || m_hasHeading || m_sample.size() < 2)
            return false;

        const bool hasEmptyCorner = m_sample[0][0].empty() && !m_sample[1][0].empty();
        if (hasEmptyCorner && countsFrom(numbers[0], 0))
            return true;
        if (!hasEmptyCorner && !isNumbered)
            return false;
        if (m_hints.count != 0 && !hasEmptyCorner)
            return (countRows() - 1) * m_places.size() == m_hints.count * m_layout.fields().size();
        std::string_view rest = m_outline.rows;
        const std::string_view line = takeLine(rest);
        m_table.refuseAt(line,
                         fmt::format("{} is ambiguous: it may be data, or the names of the columns{}. Say which, with "
                                     "heading = false or true beside the file's name.",
                                     inQuotes(line), numbers[0][0] == "0" ? ", as pandas numbers them" : ""),
                         Ambiguity::Heading);
    }

    std::uint64_t countRows() const {
        std::uint64_t count = 0;
        RowCells cells;
        for (std::string_view rest = m_outline.rows; !rest.empty(); count += !cells.empty())
            m_outline.dialect.split(takeLine(rest), cells);
        return count;
    }

    void requireNumber(std::string_view cell) const {
        if (kindOf(cell) != CellKind::Number)
            m_table.refuseAt(m_outline.rows, m_outline.dialect.whyNoNumber(cell));
    }

    /// A column that is not surely words must be numbers.
    void findColumns() {
        bool skipsWords = false;
        const std::size_t widest = std::ranges::max(m_sample, {}, &RowCells::size).size();
        for (std::size_t place = 0; place < widest; ++place) {
            std::set<CellKind> kinds;
            if (std::ranges::binary_search(m_places, place))
                kinds.insert(CellKind::Number);
            else
                for (const RowCells& row : m_sample)
                    kinds.insert(kindOf(cellAt(row, place)));
            kinds.erase(CellKind::Empty);
            const bool isMargin = kinds.empty() && (place < m_places.front() || place > m_places.back());
            // In a single row, nothing shows that "v 1" is a name.
            const CellKind surest = m_sample.size() > 1 ? CellKind::Label : CellKind::Date;
            const bool isWords =
                !kinds.empty() && *kinds.rbegin() <= surest && kinds != std::set{CellKind::Placeholder};
            skipsWords |= isWords;
            const bool isSkipped = isMargin || isWords || place >= m_sample[0].size();
            if (!isSkipped)
                requireNumber(m_sample[0][place]);
            m_outline.columns.push_back(isSkipped ? Column::Words : Column::Numbers);
        }
        while (m_outline.columns.back() == Column::Words)
            m_outline.columns.pop_back();
        if (skipsWords)
            m_outline.notes.emplace_back("Columns of words were skipped.");
    }

    /// pandas and R number the rows in a first column that has no heading.
    void findRowNumbers() {
        const auto line = std::find_if(m_above.rbegin(), m_above.rend(),
                                       [](std::string_view above) { return !withoutComment(above).empty(); });
        if (line == m_above.rend() || m_places.size() < 2)
            return;
        const RowCells heading = m_outline.dialect.cellsOf(*line);
        const std::size_t place = m_places.front();
        const bool isOnlyQuoted = m_outline.rows.starts_with('"') && m_sample[0][1].data()[-1] != '"';
        const bool isIndented =
            m_outline.dialect.separator == ' ' && isSpace(line->front()) && !isSpace(m_outline.rows[0]);
        m_headingLacksCorner = heading.size() + 1 == m_sample[0].size() && (isOnlyQuoted || isIndented);
        const bool isUnnamed = spansTheNumbers(heading) && (heading[place].empty() || heading[place] == "Unnamed: 0");
        if (!m_headingLacksCorner && !isUnnamed)
            return;

        std::set<std::optional<std::uint64_t>> numbers;
        for (const RowCells& row : m_sample)
            numbers.insert(parseCount(cellAt(row, place)));
        const bool areDistinct = numbers.size() == m_sample.size() && numbers.begin()->has_value();
        // Rows that were filtered keep their numbers, but one word alone might be a title.
        const bool isSure = areDistinct && (*numbers.rbegin() <= numbers.size() || m_places.size() > 2) &&
                            (m_headingLacksCorner || !heading[m_places[1]].empty());
        if (!isSure)
            m_table.refuseAt(*line, "The first column of numbers has no heading, and may be data or row numbers. Give "
                                    "it a heading, or remove it.");
        m_outline.columns[place] = Column::RowNumbers;
        m_outline.notes.emplace_back("The first column has no heading, and was skipped as row numbers.");
    }

    /// From the line above the numbers that names the most fields. NumPy puts its heading in a comment.
    void findNames() {
        std::size_t mostNamed = 0;
        const Strings fields = namesOf(m_layout.fields());
        if (std::ranges::count(m_outline.columns, Column::Numbers) != std::ssize(fields))
            return;
        for (const std::string_view line : m_above) {
            const std::string_view text = line.substr(std::min(line.find_first_not_of("#%/"), line.size()));
            for (const char separator : {m_outline.dialect.separator, ',', ' '}) {
                RowCells heading = Dialect{separator}.cellsOf(text);
                if (m_headingLacksCorner)
                    heading.emplace(heading.begin());
                if (!spansTheNumbers(heading) || heading.size() < m_outline.columns.size() ||
                    (separator != m_outline.dialect.separator && heading.size() != m_sample[0].size()))
                    continue;
                Strings names;
                for (std::size_t place = 0; place < m_outline.columns.size(); ++place)
                    if (m_outline.columns[place] == Column::Numbers)
                        names.emplace_back(heading[place]);
                if (const std::size_t named = countNamedColumns(names, fields); named > mostNamed) {
                    mostNamed = named;
                    m_outline.names = names;
                }
            }
        }
    }

    const TableText& m_table;
    const Layout& m_layout;
    const FileHints& m_hints;
    Strings m_enumerators;
    TableOutline m_outline;
    RowCells m_above;
    std::vector<RowCells> m_sample;
    std::vector<std::size_t> m_places; ///< Of the numbers in the first row.
    bool m_hasHeading = false;
    bool m_hasDoubtfulHeading = false;
    bool m_headingLacksCorner = false;
};

} // namespace

TableOutline outlineOf(const TableText& table, const Layout& layout, const FileHints& hints) {
    return Outliner(table, layout, hints).outline();
}

} // namespace kp
