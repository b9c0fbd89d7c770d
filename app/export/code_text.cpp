#include "export/code_text.h"

#include <fmt/core.h>

namespace kp {
namespace {

constexpr std::size_t lineWidth = 120;

std::string_view commentMark(HostLanguage language) {
    return language == HostLanguage::Python ? "#" : "//";
}

/// The offset after the character at `at`, or after the string or comment that starts there.
std::size_t skip(HostLanguage language, std::string_view code, std::size_t at) {
    if (code.substr(at).starts_with(commentMark(language)))
        return std::min(code.find('\n', at), code.size());
    if (code[at] == '"')
        for (++at; at < code.size() && code[at] != '"';)
            at += code[at] == '\\' ? 2 : 1;
    return at + 1;
}

std::string quote(HostLanguage language, std::string_view text, bool keepsLetters) {
    const bool isPythonText = language == HostLanguage::Python && keepsLetters;
    std::string literal = "\"";
    while (!text.empty()) {
        const int c = text[0] & 0xFF;
        // GCC warns of the marks that turn the direction of writing.
        const bool mayTurn = !isPythonText && (text.starts_with("\xE2\x80") || text.starts_with("\xE2\x81"));
        const std::size_t length = keepsLetters && !mayTurn ? characterLength(text) : 0;
        if (length > 1)
            literal += text.substr(0, length);
        else if (c == '"' || c == '\\' || (c == '?' && literal.ends_with('?') && language != HostLanguage::Python))
            literal += {'\\', text[0]};
        else if (c == '\n')
            literal += "\\n";
        else if (c >= ' ' && c <= '~')
            literal += text[0];
        else
            literal += c > 127 && isPythonText ? fmt::format("\\udc{:02x}", c) : fmt::format("\\{:03o}", c);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return literal + '"';
}

/// The space at which to break a line that is too long: inside as few brackets as may be, and late. 0 if none will do.
/// `depth` counts the open brackets, before the line and then before that space.
std::size_t breakIn(HostLanguage language, std::string_view line, std::size_t room, int& depth) {
    std::size_t best = 0;
    int open = depth;
    for (std::size_t at = 0; at < line.size() && (at <= room || best == 0); at = skip(language, line, at)) {
        open += (line[at] == '(' || line[at] == '[' || line[at] == '{') -
                (line[at] == ')' || line[at] == ']' || line[at] == '}');
        const bool mayBreak = open > 0 || language != HostLanguage::Python;
        if (mayBreak && at > 0 && line[at] == ' ' && containsText(",+*?:", line.substr(at - 1, 1)) &&
            (best < room / 3 || open <= depth)) {
            best = at;
            depth = open;
        }
    }
    return best;
}

} // namespace

std::string phrase(std::string_view form, const Strings& arguments) {
    std::string text;
    for (std::size_t at = 0; at < form.size(); ++at)
        if (form[at] == '$')
            text += arguments.at(form.at(++at) - '1');
        else
            text += form[at];
    return text;
}

std::string stringLiteral(HostLanguage language, std::string_view text) {
    return quote(language, text, true);
}

std::string bytesLiteral(HostLanguage language, std::string_view bytes) {
    return language == HostLanguage::Python ? "b" + quote(language, bytes, false) : quote(language, bytes, true);
}

std::set<std::string> namesUsedIn(HostLanguage language, std::string_view code) {
    std::set<std::string> names;
    for (std::size_t at = 0; at < code.size();) {
        const std::size_t start = at;
        while (at < code.size() && isWordCharacter(code[at]))
            ++at;
        const std::string_view before = code.substr(0, start);
        if (at == start)
            at = skip(language, code, at);
        else if (!before.ends_with('.') && !before.ends_with("::"))
            names.emplace(code.substr(start, at - start));
    }
    return names;
}

void CodeText::add(std::string_view lines) {
    while (!lines.empty())
        addLine(takeLine(lines));
}

void CodeText::addLine(std::string_view line) {
    m_startsBlock = false;
    std::size_t indent = 4 * static_cast<std::size_t>(m_depth);
    const std::size_t continued = indent + 4 + (line.size() - trimmed(line).size());
    for (int depth = 0; indent + line.size() > lineWidth && indent < lineWidth / 2; indent = continued) {
        const std::size_t space = breakIn(m_language, line, lineWidth - indent, depth);
        if (space == 0)
            break;
        m_text.append(indent, ' ').append(line.substr(0, space)) += '\n';
        line.remove_prefix(space + 1);
    }
    m_text.append(line.empty() ? 0 : indent, ' ').append(line) += '\n';
}

void CodeText::paragraph(std::string_view comment) {
    if (!m_startsBlock)
        m_text += '\n';
    if (!comment.empty())
        addLine(fmt::format("{} {}", commentMark(m_language), comment));
    m_startsBlock = true;
}

void CodeText::open(const std::string& head) {
    addLine(head + (m_language == HostLanguage::Python ? ":" : " {"));
    m_startsBlock = true;
    ++m_depth;
}

void CodeText::close() {
    if (m_startsBlock && m_language == HostLanguage::Python)
        addLine("pass");
    --m_depth;
    if (m_language != HostLanguage::Python)
        addLine("}");
}

} // namespace kp
