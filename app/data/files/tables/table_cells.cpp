#include "data/files/tables/table_cells.h"

#include "base/lists.h"
#include "data/files/table_file.h"

#include <array>
#include <charconv>

namespace kp {
namespace {

bool hasDigit(std::string_view text) {
    return std::ranges::any_of(text, isDigit);
}

Strings wordsBetween(std::string_view text, std::string_view separators) {
    std::string spaced = replaced(replaced(replaced(text, "\u2212", "-"), "\u00A0", " "), "\u202F", " ");
    std::ranges::replace_if(
        spaced, [&](char c) { return separators.find(c) != std::string_view::npos; }, ' ');
    return splitWords(replaced(spaced, "\u2019", "'"));
}

/// With day, month and year: a spreadsheet turns 1.5 into "1-May".
bool isDate(std::string_view cell) {
    std::string form(cell.substr(0, cell.find_first_of(" T")));
    std::ranges::replace_if(form, isDigit, '9');
    const std::string dashed = replaced(replaced(form, ".", "-"), "/", "-");
    if (contains(std::array{"9999-99-99", "99-99-9999", "9-99-9999", "99-9-9999", "9-9-9999"}, dashed) ||
        contains(std::array{"99/99/99", "9/99/99", "99/9/99", "9/9/99"}, form))
        return true;
    if (cell.find_first_of("JFMASOND") == std::string_view::npos)
        return false;
    const Strings parts = wordsBetween(cell, "-/.");
    return parts.size() == 3 && parseCount(parts[0]) && parseCount(parts[2]) && parts[1].size() >= 3 &&
           containsText(" Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", " " + parts[1].substr(0, 3));
}

bool isNumberLike(std::string_view spelled) {
    if (spelled.find_first_not_of("0123456789.'", spelled.starts_with('-') || spelled.starts_with('+')) ==
        std::string_view::npos)
        return hasDigit(spelled) && !isDate(spelled);
    const std::string plain = withPlainExponent(std::string(spelled));
    std::string_view word = plain;
    word.remove_prefix(word.starts_with('-') || word.starts_with('+'));
    const bool isHex = word.starts_with("0x") || word.starts_with("0X");
    double value = 0;
    const char* end = word.data() + word.size();
    return std::from_chars(word.data() + (isHex ? 2 : 0), end, value,
                           isHex ? std::chars_format::hex : std::chars_format::general)
               .ptr == end;
}

bool beginsAsNumber(std::string_view cell) {
    std::string start(cell.substr(0, cell.find_first_of("0123456789")));
    for (const char* sign :
         {"€", "£", "¥", "₹", "₽", "−", "–", "±", "≈", "≤", "≥", "\u00A0", "\uFEFF", "\u200B", "R$"})
        start = replaced(start, sign, "");
    return start.find_first_not_of("+-.,$([{<>=~'\"#* ") == std::string::npos;
}

/// "n = 5", "x: 5", "float32(5)", "EUR 5".
bool statesNumber(std::string_view cell) {
    for (std::size_t mark = 0; mark < cell.size(); ++mark)
        if (const std::string_view rest = cell.substr(mark + 1);
            containsText("=:", cell.substr(mark, 1)) && hasDigit(rest) && beginsAsNumber(rest))
            return true;
    const Strings words = wordsBetween(cell, "()[]{}");
    return words.size() == 2 && isNumberLike(words[1]) &&
           (!containsText(cell, " ") || (words[0].size() == 3 && words[0] == upperCase(words[0])));
}

bool isYear(std::string_view cell) {
    return cell.size() == 4 && parseCount(cell) >= 1900U && parseCount(cell) <= 2100U;
}

} // namespace

CellKind kindOfCell(std::string_view cell, const Strings& names) {
    if (cell.empty())
        return CellKind::Empty;
    if (isDate(cell))
        return CellKind::Date;
    if (isRowOfNumbers(cell, names))
        return CellKind::Number;
    const std::string lower = lowerCase(cell);
    const bool hasWideDigits = cell.size() > 2 && cell.starts_with("\xEF\xBC") && (cell[2] & 0xF0) == 0x90;
    if (hasWideDigits || lower == "true" || lower == "false")
        return CellKind::Quantity;
    if (contains(std::array{"n/a", "na", "null", "none", "-", "#div/0!"}, lower) ||
        (cell.starts_with('#') && !hasDigit(cell)))
        return CellKind::Placeholder;
    if (!hasDigit(cell))
        return CellKind::Word;
    const auto isDecimal = [](const std::string& word) { return containsText(word, ".") && isNumberLike(word); };
    if (beginsAsNumber(cell) || std::ranges::any_of(splitWords(cell), isDecimal))
        return CellKind::Quantity;
    return statesNumber(cell) ? CellKind::Statement : CellKind::Label;
}

bool isRowOfNumbers(std::string_view line, const Strings& names) {
    const Strings cells = wordsBetween(withoutComment(line), ",;|\"");
    return !cells.empty() && std::ranges::all_of(cells, [&](const std::string& cell) {
        return isNumberLike(cell) || contains(names, cell);
    });
}

bool isSummaryLabel(std::string_view cell) {
    static const Strings labels =
        splitWords("total totals subtotal sum summe gesamt gesamtsumme insgesamt zwischensumme gesamtergebnis totale "
                   "totaal totalt "
                   "somme somma suma soma summa razem toplam итого Итого ИТОГО всего Всего 合计 总计 合計 합계 Σ "
                   "mean average avg median mittelwert durchschnitt moyenne promedio");
    const Strings words = wordsBetween(lowerCase(cell), ":()*");
    return (words.size() == 1 && (contains(labels, words[0]) || cell == "All")) ||
           (words.size() > 1 && (words[0] == "total" || words.back() == "total"));
}

std::string_view withoutComment(std::string_view line) {
    const std::string_view text = trimmed(line);
    // "#N/A" and "#DIV/0!" are a spreadsheet's failed cells, and "#FF8000" is a colour.
    const bool isCell = text.starts_with("#N/") || text.starts_with("###") ||
                        (text.size() > 3 && text.substr(1, 2) == upperCase(text.substr(1, 2)) && !isSpace(text[1]) &&
                         text.find_first_of("!?") != std::string_view::npos) ||
                        (text.size() == 7 && text.find_first_not_of("#0123456789abcdefABCDEF") == std::string::npos);
    const bool isRuledOff = text.starts_with("###") && text.find_first_of(",;\t") == std::string_view::npos &&
                            text.find_first_not_of('#') != std::string_view::npos;
    if ((text.starts_with('#') && (!isCell || isRuledOff)) || text.starts_with("//") || text.starts_with("% "))
        return line.substr(0, 0);
    // After a word, as in "Room # 5", more cells may follow.
    const std::size_t remark = line.find(" # ");
    return line.find_first_not_of("0123456789+-.,; \teEdD") < remark ? line : line.substr(0, remark);
}

std::string withAsciiMarks(std::string_view cell) {
    std::string text = replaced(cell, "\u2212", "-");
    for (const char* mark : {"\u00A0", "\u202F"})
        text = replaced(text, mark, " ");
    return replaced(replaced(trimmed(text), "\u2019", "'"), " ", "'");
}

std::string withPlainExponent(std::string number) {
    // Without a point or a sign, "1d2" and "1f" could be hexadecimal.
    if (number.find_first_of("xX") != std::string::npos || number.find_first_of(".+-", 1) == std::string::npos)
        return number;
    if (const std::size_t letter = number.find_first_of("dD"); letter != std::string::npos)
        number[letter] = 'e';
    else if ((number.ends_with('f') || number.ends_with('F')) && hasDigit(number))
        number.pop_back();
    return number;
}

bool countsFrom(const RowCells& cells, std::uint64_t first) {
    return std::ranges::all_of(cells, [&](std::string_view cell) { return cell == std::to_string(first++); });
}

bool mayBeNumberedHeading(const std::vector<RowCells>& rows) {
    if (rows.size() < 2 || rows[0].empty() || rows[1].empty())
        return false;
    const std::size_t width = rows[0].size();
    if (width > 1 && isYear(rows[0][0]))
        return countsFrom(rows[0], parseCount(rows[0][0]).value_or(0)) && !isYear(rows[1][0]);
    if (!countsFrom(rows[0], 0) || countsFrom(rows[1], width))
        return false;
    // pandas writes a column's numbers all with a point, or all without. A lone column without is a common list.
    std::vector<std::array<bool, 2>> spellings(width, {false, width == 1});
    for (std::size_t row = 1; row < rows.size(); ++row)
        for (std::size_t column = 0; column < std::min(width, rows[row].size()); ++column)
            spellings[column][rows[row][column].find_first_not_of("-0123456789") != std::string_view::npos] = true;
    return !contains(spellings, std::array{true, true});
}

bool looksLikeTable(std::string_view start, const Layout& layout) {
    std::size_t strayBytes = 0; // Such as the accents of a heading that is not UTF-8.
    for (std::string_view rest = start; !rest.empty();) {
        if ((rest[0] & 0xFF) < ' ' && !isSpace(rest[0]) && rest != "\x1A")
            return false;
        const std::size_t length = characterLength(rest);
        strayBytes += length == 0;
        rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
    if (strayBytes > start.size() / 10)
        return false;
    std::size_t words = 0;
    std::size_t numbers = 0;
    std::size_t numbersInComments = 0;
    for (std::string_view rest = withoutByteOrderMark(start); !rest.empty();) {
        const std::string_view line = takeLine(rest);
        const bool isComment = withoutComment(line).empty();
        for (const std::string& word : wordsBetween(line, ",;|\"()[]{}%")) {
            words += !isComment;
            (isComment ? numbersInComments : numbers) += hasDigit(word) && isNumberLike(word);
        }
    }
    // Prose is fair input for a buffer of characters. One run of digits with no line end may be a level of grey.
    if (layout.isUniform() && sizeOf(layout.fields()[0].scalar) == 1)
        return 2 * numbers >= words && (numbers > 1 || (numbers == 1 && start.ends_with('\n')));
    return numbers + numbersInComments > 0 && (words > 1 || containsText(start, "\n") || containsText(start, "."));
}

} // namespace kp
