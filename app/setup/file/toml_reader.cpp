#include "setup/file/toml_reader.h"

#include "base/lists.h"

#include <cstring>

namespace kp {
namespace {

constexpr std::size_t maxNames = 2000;

} // namespace

Origin TomlReader::originOf(Node node) {
    return {static_cast<int>(node.source().begin.line), static_cast<int>(node.source().begin.column)};
}

Location TomlReader::locationOf(Node node) const {
    return {m_path, originOf(node).line, originOf(node).column};
}

void TomlReader::refuseAt(const toml::source_region& place, std::string text) const {
    throw Failure(Status::Invalid, std::move(text),
                  {m_path, static_cast<int>(place.begin.line), static_cast<int>(place.begin.column)});
}

void TomlReader::needs(Node node, std::string_view kind) const {
    refuseAt(node.source(), fmt::format("'{}' takes {}.", m_key, kind));
}

void TomlReader::each(Node node, const std::function<void(const toml::key&, Node)>& visit) {
    if (!node.is_table())
        needs(node, "a table of keys and values");
    for (const TomlEntry& entry : entriesOf(*node.as_table())) {
        m_key = entry.key->str();
        visit(*entry.key, *entry.value);
    }
}

void TomlReader::eachNamed(Node node, const std::function<void(std::string, Node)>& visit) {
    if (node.is_table() && node.as_table()->size() > maxNames)
        needs(node, fmt::format("{} names at most", maxNames));
    each(node, [&](const toml::key& key, Node value) {
        if (!isIdentifier(key.str()))
            refuseAt(key.source(),
                     fmt::format("{} is not a name: use letters, digits and _, as in C.", inQuotes(key.str())));
        visit(std::string(key.str()), value);
    });
}

void TomlReader::readKeys(Node node, const Handlers& handlers) {
    each(node, [&](const toml::key& key, Node value) {
        const auto handler = std::ranges::find(handlers, key.str(), &Handlers::value_type::first);
        if (handler == handlers.end())
            refuseAt(key.source(),
                     fmt::format("Unknown key {}. The nearest known key is '{}'.", inQuotes(key.str()),
                                 nearest(key.str(), mapped(handlers, [](auto& known) { return known.first; }))));
        handler->second(value);
    });
}

std::string TomlReader::string(Node node) const {
    if (!node.is_string())
        needs(node, "text in quotes");
    if (containsText(node.as_string()->get(), {"\0", 1}) && m_key != "text")
        needs(node, "text without a zero byte");
    return node.as_string()->get();
}

Strings TomlReader::strings(Node node) const {
    return node.is_array() ? mapped(*node.as_array(), [&](Node item) { return string(item); }) : Strings{string(node)};
}

bool TomlReader::boolean(Node node) const {
    if (!node.is_boolean())
        needs(node, "true or false");
    return node.as_boolean()->get();
}

Term TomlReader::term(Node node) const {
    if (const auto* whole = node.as_integer())
        return {std::to_string(whole->get()), originOf(node)};
    if (node.is_floating_point()) // As typed, since a double may have rounded it.
        return {replaced(m_source.textOf(node), "_", ""), originOf(node)};
    if (node.is_boolean())
        return {boolean(node) ? "1" : "0", originOf(node)};
    if (!node.is_string() || trimmed(string(node)).empty())
        needs(node, "a number, or an expression in quotes");
    return {string(node), originOf(node)};
}

Strings TomlReader::terms(Node node) const {
    if (!node.is_array())
        return {term(node).text};
    Strings all;
    for (Node item : *node.as_array())
        append(all, terms(item));
    return all;
}

Strings TomlReader::list(Node node, std::size_t fewest, std::size_t most, std::string_view form) const {
    Strings items = terms(node);
    if (items.size() < fewest || items.size() > most)
        needs(node, form);
    return items;
}

Extent TomlReader::extent(Node node) const {
    Extent extent{terms(node), originOf(node)};
    if (extent.terms.empty() || extent.terms.size() > 3)
        needs(node, "one size, or a list of up to three");
    return extent;
}

const toml::array& TomlReader::items(Node node) const {
    if (!node.is_array())
        needs(node, "a list, in square brackets");
    return *node.as_array();
}

std::size_t TomlReader::positionAmong(Node node, const Strings& names) const {
    std::string word = upperCase(trimmed(string(node)));
    for (const char* prefix : {"CL_", "CLK_", "MEM_", "ADDRESS_", "FILTER_"})
        word.erase(0, word.starts_with(prefix) ? std::strlen(prefix) : 0);
    const auto found = std::ranges::find(names, word, upperCase);
    if (found == names.end())
        needs(node, fmt::format("one of {}, not {}", join(names, ", "), inQuotes(string(node))));
    return static_cast<std::size_t>(found - names.begin());
}

} // namespace kp
