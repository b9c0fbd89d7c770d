#pragma once

#include "setup/file/toml_source.h"
#include "setup/setup.h"

namespace kp {

/// Reads the values of a setup or a lesson. One of the wrong kind is refused at its place, with the name of its key.
class TomlReader {
public:
    using Node = const toml::node&;
    using Handlers = std::vector<std::pair<std::string, std::function<void(Node)>>>;

    /// `text` must outlive this. `path` is only for messages.
    TomlReader(std::string_view text, const Path& path) : m_path(path), m_source(withoutByteOrderMark(text), path) {}

    const toml::table& root() const { return m_source.root(); }
    /// The one whose value is being read.
    const std::string& key() const { return m_key; }
    static Origin originOf(Node node);
    Location locationOf(Node node) const;

    [[noreturn]] void refuseAt(const toml::source_region& place, std::string text) const;
    [[noreturn]] void refuseAt(Node node, std::string text) const { refuseAt(node.source(), std::move(text)); }
    /// "'key' takes KIND."
    [[noreturn]] void needs(Node node, std::string_view kind) const;

    /// Visits a table's entries in the order of the text.
    void each(Node node, const std::function<void(const toml::key&, Node)>& visit);
    /// For a table whose keys are the user's names.
    void eachNamed(Node node, const std::function<void(std::string, Node)>& visit);
    /// For a table whose keys are fixed.
    void readKeys(Node node, const Handlers& handlers);

    const toml::array& items(Node node) const;
    std::string string(Node node) const;
    /// One string counts as a list of one.
    Strings strings(Node node) const;
    bool boolean(Node node) const;
    Term term(Node node) const;
    /// Inner lists are flattened.
    Strings terms(Node node) const;
    Strings list(Node node, std::size_t fewest, std::size_t most, std::string_view form) const;
    Extent extent(Node node) const;

    /// In any case, and with or without OpenCL's prefixes.
    template <class Enum>
    Enum choice(Node node, const Strings& names) const {
        return static_cast<Enum>(positionAmong(node, names));
    }

private:
    std::size_t positionAmong(Node node, const Strings& names) const;

    Path m_path;
    TomlSource m_source;
    std::string m_key;
};

} // namespace kp
