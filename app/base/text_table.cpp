#include "base/text_table.h"

#include "base/lists.h"

#include <fmt/core.h>

namespace kp {
namespace {

std::size_t lettersIn(std::string_view text) {
    return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

std::string csvCell(const std::string& text) {
    const std::string_view start = trimmed(text).substr(0, 1);
    const bool looksLikeFormula = start.find_first_of("=+-@") != std::string_view::npos;
    if (!looksLikeFormula && text.find_first_of(",;\"\t\r\n") == std::string::npos)
        return text;
    return (looksLikeFormula ? "\"'" : "\"") + replaced(text, "\"", "\"\"") + '"';
}

bool beginsWithControl(std::string_view text) {
    const int lead = text[0] & 0xFF;
    return lead < 0x20 || lead == 0x7F || (lead == 0xC2 && text.size() > 1 && (text[1] & 0xFF) < 0xA0);
}

} // namespace

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::size_t size = beginsWithControl(text) ? 0 : characterLength(text);
        shown += size > 0 ? std::string(text.substr(0, size))
                          : fmt::format("\\x{:02X}", static_cast<unsigned char>(text.front()));
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return shown;
}

std::string alignedText(const TextTable& table) {
    std::vector<std::size_t> widths(table.at(0).size());
    for (const Strings& row : table)
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], lettersIn(row[column]));
    std::string text;
    for (const Strings& row : table) {
        for (std::size_t column = 0; column < row.size(); ++column)
            text += row[column] + std::string(widths[column] - lettersIn(row[column]) + 2, ' ');
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string csvText(const TextTable& table) {
    return join(mapped(table, [](const Strings& row) { return join(mapped(row, csvCell), ",") + "\r\n"; }), "");
}

std::string markdownEscaped(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (containsText("\\`*_[]<>|&~$#!@:", {&c, 1}))
            escaped += '\\';
        escaped += isSpace(c) ? ' ' : c;
    }
    return escaped;
}

std::string markdownText(const TextTable& table) {
    Strings lines =
        mapped(table, [](const Strings& row) { return "| " + join(mapped(row, markdownEscaped), " | ") + " |\n"; });
    lines.insert(lines.begin() + 1, "|" + join(Strings(table.at(0).size(), "---|"), "") + "\n");
    return join(lines, "");
}

} // namespace kp
