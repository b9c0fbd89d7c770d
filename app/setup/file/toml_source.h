#pragma once

#include "base/files.h"
#include "base/text.h"

#include <toml++/toml.h>

namespace kp {

/// A TOML text and its parsed form, with the way back from one to the other.
class TomlSource {
public:
    /// `text` has no byte order mark, and must outlive this. Refuses a syntax error, naming `path`.
    TomlSource(std::string_view text, const Path& path);

    const toml::table& root() const { return m_root; }
    std::string_view text() const { return m_text; }
    std::size_t startOf(const toml::node& node) const { return offsetOf(node.source().begin); }
    std::size_t endOf(const toml::node& node) const { return offsetOf(node.source().end); }
    std::string_view textOf(const toml::node& node) const {
        return m_text.substr(startOf(node), endOf(node) - startOf(node));
    }

private:
    std::size_t offsetOf(const toml::source_position& position) const;

    std::string_view m_text;
    // toml++ counts columns in code points, and one line may hold a million values.
    std::vector<std::size_t> m_lineStarts{0}; ///< In code points.
    std::vector<std::size_t> m_milestones;    ///< The offset of every so many code points.
    toml::table m_root;
};

struct TomlEntry {
    const toml::key* key;
    const toml::node* value;
};

/// In the order of the text; toml++ keeps them sorted by name.
std::vector<TomlEntry> entriesOf(const toml::table& table);

} // namespace kp
