#include "setup/toml_source.h"

#include "base/failure.h"

namespace kp {

TomlSource::TomlSource(std::string_view text, const Path& path) : m_text(text) {
    for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
        end = text.find('\n', start);
        m_lines.push_back(
            {start, std::ranges::none_of(text.substr(start, end - start), [](char c) { return c & 0x80; })});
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
    if (position.line == 0 || position.line > m_lines.size())
        return m_text.size();
    const Line& line = m_lines[position.line - 1];
    if (line.isAscii)
        return std::min(line.start + position.column - 1, m_text.size());
    std::size_t offset = line.start;
    for (std::size_t column = 1; column < position.column && offset < m_text.size();
         ++column) // Columns count code points.
        do
            ++offset;
        while (offset < m_text.size() && (m_text[offset] & 0xC0) == 0x80);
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
