#include "data/files/tables/table_dialect.h"

#include "base/lists.h"
#include "data/files/file_elements.h"
#include "data/number_text.h"

namespace kp {
namespace {

constexpr auto npos = std::string_view::npos;

/// Whether the marks in `whole` stand between groups of three digits.
bool isGrouped(std::string_view whole, char mark) {
    const Strings groups = split(whole.substr(whole.starts_with('-') || whole.starts_with('+')), mark);
    return !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' &&
           std::ranges::all_of(groups, [&](const std::string& group) {
               return parseCount(group) && (group.size() == 3 || &group == groups.data());
           });
}

DecimalMark markShownBy(std::string_view cell) {
    const std::size_t last = cell.find_last_of(".,");
    const char mark = cell[last];
    const bool repeated = cell.find(mark) != last;
    if (!repeated && isGrouped(cell, mark))
        return DecimalMark::Unknown;
    return (mark == ',') != repeated ? DecimalMark::Comma : DecimalMark::Point;
}

} // namespace

int TableText::lineOf(std::string_view place) const {
    int line = 1;
    for (std::string_view rest = text; takeLine(rest), rest.data() <= place.data() && !rest.empty();)
        ++line;
    return line;
}

void TableText::refuseAt(std::string_view place, std::string_view reason, Ambiguity ambiguity) const {
    const int line = lineOf(place);
    refuseAsAmbiguous(ambiguity, fmt::format("Line {}: {}", line, reason), {path, line});
}

bool Dialect::split(std::string_view line, RowCells& cells) const {
    cells.clear();
    if (line.find_first_of("#%/") != npos)
        line = withoutComment(line);
    bool isClosed = true;
    const auto ends = [this](char c) { return c == separator || (separator == ' ' && isSpace(c)); };
    for (const char *at = line.data(), *end = at + line.size(); at < end; ++at) {
        while (at < end && isSpace(*at) && (*at != separator || separator == ' '))
            ++at;
        const char* start = at;
        // A doubled quote closes one stretch and opens the next.
        while (at < end && *at == '"') {
            at = std::find(at + 1, end, '"');
            isClosed = at != end;
            at += isClosed;
        }
        at = std::find_if(at, end, ends);
        std::string_view cell = trimmed({start, at});
        if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
            cell = trimmed(cell.substr(1, cell.size() - 2));
        cells.push_back(cell);
    }
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    return isClosed;
}

RowCells Dialect::cellsOf(std::string_view line) const {
    RowCells cells;
    split(line, cells);
    return cells;
}

std::string Dialect::plainNumber(std::string_view cell) const {
    const bool comma = decimal == DecimalMark::Comma;
    const std::string text = withAsciiMarks(cell);
    const std::size_t point = std::min(text.find(comma ? ',' : '.'), text.size());
    std::string whole = text.substr(0, point);
    for (const char mark : {comma ? '.' : ',', '\''})
        if (isGrouped(whole, mark))
            std::erase(whole, mark);
    if (containsText(whole, "."))
        return {};
    return withPlainExponent(point < text.size() ? whole + "." + text.substr(point + 1) : whole);
}

void Dialect::store(std::string_view cell, const Field& field, std::byte* to) const {
    if (decimal == DecimalMark::Point && storeLiteral(field.scalar, cell, to))
        return;
    if (findNamed(field.enumerators, cell))
        return storeText(field, cell, {}, to);
    if (!storeLiteral(field.scalar, plainNumber(cell), to))
        refuse("{}", whyNoNumber(cell));
}

std::string Dialect::whyNoNumber(std::string_view cell) const {
    if (cell.empty())
        return "A cell is empty. Fill it, with nan if there is no value.";
    if (cell.ends_with('%'))
        return inQuotes(cell) + " is a percentage, which may mean that number or a hundredth of it. Write it plainly.";
    const bool takesComma = decimal == DecimalMark::Comma && containsText(cell, ".");
    return inQuotes(cell) + " is not a number" +
           (takesComma ? " with a decimal comma, as this table writes them." : ".");
}

char separatorOf(std::string_view rows, const Strings& names) {
    std::string sample;
    for (int lines = 0; lines < 100 && sample.size() < 20000 && !rows.empty(); ++lines) {
        const std::string_view line = trimmed(withoutComment(takeLine(rows)));
        bool quoted = false;
        for (const char c : lines == 0 || isRowOfNumbers(line, names) ? line : "") {
            quoted ^= c == '"';
            sample.push_back(quoted || c == '"' ? '0' : c);
        }
        sample.push_back('\n');
    }
    const auto standsBetweenDigits = [&](char mark) {
        for (auto at = sample.find(mark); at != npos; at = sample.find(mark, at + 1)) {
            const char next = sample[sample.find_first_not_of(mark, at)];
            if (at > 0 && !containsText(",\t ", {&sample[at - 1], 1}) && next != ',')
                return true;
        }
        return false;
    };
    for (const char separator : {';', '|'})
        if (sample.find(separator) != npos)
            return separator;
    if (standsBetweenDigits('\t'))
        return '\t';
    return standsBetweenDigits(' ') ? ' ' : ',';
}

DecimalEvidence decimalMarkOf(std::string_view rows, char separator) {
    const bool mayHoldCommas = rows.find(separator == ',' ? '"' : ',') != npos;
    if (!mayHoldCommas && separator != ';')
        return {};
    // Where semicolons separate, a comma is the usual decimal mark; elsewhere a point is.
    const DecimalMark usual = separator == ';' ? DecimalMark::Comma : DecimalMark::Point;
    std::string_view doubtful;
    RowCells cells;
    while (!rows.empty()) {
        Dialect{separator}.split(takeLine(rows), cells);
        for (const std::string_view cell : cells) {
            if (cell.find_first_of(".,") == npos || !isRowOfNumbers(cell))
                continue;
            if (const DecimalMark shown = markShownBy(withAsciiMarks(cell)); shown != DecimalMark::Unknown)
                return {shown};
            if (doubtful.empty() && cell.find(usual == DecimalMark::Comma ? '.' : ',') != npos)
                doubtful = cell;
        }
    }
    return {doubtful.empty() ? usual : DecimalMark::Unknown, doubtful};
}

DecimalEvidence readingOfLoneCommas(std::string_view rows) {
    DecimalEvidence evidence;
    while (!rows.empty()) {
        const std::string_view line = trimmed(withoutComment(takeLine(rows)));
        const std::size_t comma = line.find(',');
        if (line.empty() || line == ",")
            continue;
        if (line.find_first_of(".\" \t") != npos || line.rfind(',') != comma)
            return {};
        if (comma == npos)
            continue;
        const std::string_view fraction = line.substr(comma + 1);
        if (fraction.empty() || !isDigit(fraction[0]) || !parseCount(line.substr(0, comma).substr(line[0] == '-')))
            return {};
        // Nobody writes a column as 05 or -0.
        if ((fraction.size() > 1 && fraction[0] == '0') || line.starts_with("-0,"))
            evidence.mark = DecimalMark::Comma;
        if (evidence.mark == DecimalMark::Point)
            evidence = {DecimalMark::Unknown, line};
    }
    return evidence;
}

std::optional<std::string_view> signOfGroupedThousands(std::string_view rows) {
    std::optional<std::string_view> sign;
    for (int lines = 0; lines < 1000 && !rows.empty(); ++lines) {
        const std::string_view line = trimmed(withoutComment(takeLine(rows)));
        if (!containsText(line, ","))
            continue;
        const std::string_view whole = line.substr(0, line.find('.'));
        if (!isGrouped(whole, ',') || line.find(',', whole.size()) != npos)
            return std::nullopt;
        if (!sign && containsText(whole, ",0"))
            sign = line;
    }
    return sign;
}

} // namespace kp
