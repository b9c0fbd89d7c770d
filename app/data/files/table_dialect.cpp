#include "data/files/table_dialect.h"

#include "base/lists.h"

#include <array>
#include <charconv>

namespace kp {
namespace {

constexpr auto npos = std::string_view::npos;

/// "#N/A" and "#DIV/0!" are a spreadsheet's failed cells, which must not pass for comments.
bool isComment(std::string_view line) {
    return line.starts_with('#') && !line.starts_with("#N/") && !line.starts_with("##") &&
           !(line.size() > 3 && line.substr(1, 2) == upperCase(line.substr(1, 2)) && line.find_first_of("!?") != npos);
}

/// Spreadsheets use a true minus sign, and group digits with special spaces or apostrophes.
std::string withAsciiMarks(std::string_view cell) {
    std::string text = replaced(cell, "\u2212", "-");
    for (const char* mark : {"\u00A0", "\u202F"})
        text = replaced(text, mark, " ");
    return replaced(replaced(trimmed(text), "\u2019", "'"), " ", "'");
}

/// Whether the marks in `whole` stand between groups of three digits.
bool isGrouped(std::string_view whole, char mark) {
    const Strings groups = split(whole.substr(whole.starts_with('-') || whole.starts_with('+')), mark);
    return !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' &&
           std::ranges::all_of(groups, [&](const std::string& group) {
               return parseCount(group) && (group.size() == 3 || &group == groups.data());
           });
}

bool isNumberLike(std::string_view word) {
    word.remove_prefix(word.starts_with('-') || word.starts_with('+'));
    const bool isHex = word.starts_with("0x") || word.starts_with("0X");
    double value = 0;
    const char* end = word.data() + word.size();
    return word.find_first_not_of("0123456789.'") == npos
               ? std::ranges::any_of(word, isDigit)
               : std::from_chars(word.data() + (isHex ? 2 : 0), end, value,
                                 isHex ? std::chars_format::hex : std::chars_format::general)
                         .ptr == end;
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

void Dialect::split(std::string_view line, RowCells& cells) const {
    cells.clear();
    if (isComment(line))
        return;
    const auto ends = [this](char c) { return c == separator || (separator == ' ' && isSpace(c)); };
    for (const char *at = line.data(), *end = at + line.size(); at < end; ++at) {
        while (at < end && isSpace(*at) && (*at != separator || separator == ' '))
            ++at;
        const char* start = at;
        if (at < end && *at == '"')
            at = std::find(at + 1, end, '"');
        at = std::find_if(at, end, ends);
        std::string_view cell = trimmed({start, at});
        if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
            cell = trimmed(cell.substr(1, cell.size() - 2));
        cells.push_back(cell);
    }
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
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
    return point < text.size() ? whole + "." + text.substr(point + 1) : whole;
}

bool isRowOfNumbers(std::string_view line, const Strings& words) {
    std::string spaced = replaced(replaced(replaced(line, "\u2212", "-"), "\u00A0", " "), "\u202F", " ");
    std::ranges::replace_if(
        spaced, [](char c) { return c == ',' || c == ';' || c == '|' || c == '"'; }, ' ');
    const Strings cells = splitWords(replaced(spaced, "\u2019", "'"));
    return !cells.empty() && std::ranges::all_of(cells, [&](const std::string& cell) {
        return isNumberLike(cell) || contains(words, cell);
    });
}

std::optional<std::string> withoutWordColumns(std::string_view text) {
    std::string_view last;
    for (std::string_view rest = text; !rest.empty();)
        if (const std::string_view line = takeLine(rest); std::ranges::any_of(line, isDigit))
            last = line;
    const std::string_view separators = "\t;|,";
    const auto* separator = std::ranges::find_if(separators, [&](char c) { return last.find(c) != npos; });
    if (separator == separators.end())
        return std::nullopt;
    const Dialect dialect{*separator};
    const auto isNumber = [](std::string_view cell) { return isRowOfNumbers(cell); };
    RowCells model;
    dialect.split(last, model);
    const auto isWords = [&](std::size_t column) {
        return column < model.size() && !model[column].empty() && !isNumber(model[column]);
    };

    std::string result;
    RowCells cells;
    for (bool numbersBegan = false; !text.empty(); result += '\n') {
        dialect.split(takeLine(text), cells);
        numbersBegan |= std::ranges::any_of(cells, isNumber);
        for (std::size_t column = 0; column < cells.size(); ++column) {
            if (isWords(column) && numbersBegan && isNumber(cells[column]))
                return std::nullopt; // So the words in that column are damaged numbers.
            if (!isWords(column))
                result += (containsText(cells[column], {separator, 1}) ? '"' + std::string(cells[column]) + '"'
                                                                       : std::string(cells[column])) +
                          *separator;
        }
    }
    return std::ranges::any_of(model, isNumber) && !isRowOfNumbers(last) ? std::optional(result) : std::nullopt;
}

char separatorOf(std::string_view rows) {
    std::string sample;
    for (int lines = 0; lines < 100 && !rows.empty(); ++lines) {
        const std::string_view line = trimmed(takeLine(rows));
        bool quoted = false;
        for (const char c : isComment(line) ? "" : line) {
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
            if (cell.find_first_of(".,") == npos)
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
        const std::string_view line = trimmed(takeLine(rows));
        const std::size_t comma = line.find(',');
        if (isComment(line) || line.empty() || line == ",")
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

} // namespace kp
