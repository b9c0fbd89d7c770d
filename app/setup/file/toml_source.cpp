#include "setup/file/toml_source.h"

#include "base/failure.h"

namespace kp {

namespace {

constexpr std::size_t milestoneDistance = 16;

bool startsCodePoint(char byte) {
    return (byte & 0xC0) != 0x80;
}

/// Where the string that opens at `start` has its last quote.
std::size_t endOfString(std::string_view text, std::size_t start) {
    const char quote = text[start];
    const std::string_view triple = quote == '"' ? "\"\"\"" : "'''";
    const std::string_view mark = text.substr(start).starts_with(triple) ? triple : triple.substr(0, 1);
    std::size_t end = start + mark.size();
    while (end < text.size() && !text.substr(end).starts_with(mark))
        end += quote == '"' && text[end] == '\\' ? 2 : 1;
    return mark == triple ? std::min(text.find_first_not_of(quote, end), text.size()) - 1 : end;
}

/// toml++ limits the nesting of values, but overflows the stack on a key of very many parts.
void requireShallowKeys(std::string_view text, const Path& path) {
    constexpr int maxParts = 32;
    int parts = 1;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || c == '\'')
            at = endOfString(text, at);
        else if (c == '#')
            at = std::min(text.find('\n', at), text.size()) - 1;
        else if (c == '\n' || c == ',' || c == '=')
            parts = 1;
        else if (c == '.' && ++parts > maxParts)
            throw Failure(Status::Invalid, fmt::format("A key may have {} parts at most.", maxParts),
                          {path, 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n')), 1});
    }
}

} // namespace

TomlSource::TomlSource(std::string_view text, const Path& path) : m_text(text) {
    requireShallowKeys(text, path);
    for (std::size_t offset = 0, points = 0; offset < text.size(); ++offset) {
        if (startsCodePoint(text[offset]) && points++ % milestoneDistance == 0)
            m_milestones.push_back(offset);
        if (text[offset] == '\n')
            m_lineStarts.push_back(points);
    }
    try {
        m_root = toml::parse(text);
    } catch (const toml::parse_error& error) {
        const toml::source_position& place = error.source().begin;
        const std::string_view line = text.substr(offsetOf({place.line, 1}), 200);
        const char* hint =
            containsText(line.substr(0, line.find('\n')), "\u201C") ? " Use straight quotes, not curly ones."
            : containsText(error.description(), "escape")           ? " Write paths with / or between single quotes."
                                                                    : "";
        throw Failure(Status::Invalid, fmt::format("The setup is not valid TOML. {}.{}", error.description(), hint),
                      {path, static_cast<int>(place.line), static_cast<int>(place.column)});
    }
}

std::size_t TomlSource::offsetOf(const toml::source_position& position) const {
    if (position.line == 0 || position.line > m_lineStarts.size())
        return m_text.size();
    const std::size_t point = m_lineStarts[position.line - 1] + position.column - 1;
    if (point / milestoneDistance >= m_milestones.size())
        return m_text.size();
    std::size_t offset = m_milestones[point / milestoneDistance];
    for (std::size_t left = point % milestoneDistance; left > 0 && offset < m_text.size();)
        left -= ++offset == m_text.size() || startsCodePoint(m_text[offset]);
    return offset;
}

std::vector<TomlEntry> entriesOf(const toml::table& table) {
    std::vector<TomlEntry> entries;
    for (const auto& [key, value] : table)
        entries.push_back({&key, &value});
    std::ranges::sort(
        entries, [](const TomlEntry& a, const TomlEntry& b) { return a.key->source().begin < b.key->source().begin; });
    return entries;
}

} // namespace kp
