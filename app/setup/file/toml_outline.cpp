#include "setup/file/toml_outline.h"

#include <map>

namespace kp {
namespace {

class Outliner {
public:
    explicit Outliner(const TomlSource& source) : m_source(source), m_text(source.text()) {}

    TomlBlock outline() {
        TomlBlock root{&m_source.root()};
        collect(m_source.root(), {}, root, nullptr);
        Section* section = &root.sections.emplace_back();
        std::size_t done = 0;
        for (const auto& [start, item] : m_items) {
            const std::size_t end = lineEnd(item.value ? m_source.endOf(*item.value) : start);
            if (item.value) {
                section->statements.push_back({item.path, item.value, slice(done, start),
                                               slice(start, m_source.startOf(*item.value)),
                                               slice(m_source.endOf(*item.value), end)});
            } else {
                const std::size_t own =
                    done == 0 ? start : startOfComments(done, start); // The file's first comment stays first.
                section->after = slice(done, own);
                if (item.parent)
                    item.parent->sections.push_back({.block = item.block});
                section = &item.block->sections.emplace_back(Section{item.path, slice(own, end)});
            }
            done = end;
        }
        section->after = slice(done, m_text.size());
        return root;
    }

private:
    /// A statement, or a header if it has no value.
    struct Item {
        Strings path;
        const toml::node* value;
        TomlBlock* block;
        TomlBlock* parent; ///< Set for the header that begins a block.
    };

    std::string_view slice(std::size_t start, std::size_t end) const { return m_text.substr(start, end - start); }
    std::size_t lineStart(std::size_t offset) const { return offset == 0 ? 0 : m_text.rfind('\n', offset - 1) + 1; }
    std::size_t lineEnd(std::size_t offset) const { return std::min(m_text.find('\n', offset), m_text.size() - 1) + 1; }

    /// Where the comment lines just above `start` begin, with the empty lines above them.
    std::size_t startOfComments(std::size_t limit, std::size_t start) const {
        const auto lineAbove = [&] { return trimmed(slice(lineStart(start - 1), start)); };
        while (start > limit && !lineAbove().empty())
            start = lineStart(start - 1);
        while (start > limit && lineAbove().empty())
            start = lineStart(start - 1);
        return start;
    }

    bool hasHeader(const toml::node& node) const {
        return node.is_table() && trimmed(m_text.substr(lineStart(m_source.startOf(node)))).starts_with('[') &&
               !node.as_table()->is_inline();
    }

    void collect(const toml::table& table, const Strings& path, TomlBlock& block, TomlBlock* parent) {
        // A parent that is only implied shares its child's line, and the child then takes its place here.
        if (&table != &m_source.root() && hasHeader(table))
            m_items.insert_or_assign(lineStart(m_source.startOf(table)), Item{path, nullptr, &block, parent});
        for (const auto& [key, node] : table) {
            Strings inner = path;
            inner.emplace_back(key.str());
            if (node.is_table() && !node.as_table()->is_inline())
                collect(*node.as_table(), inner, block, nullptr);
            else if (node.is_array_of_tables() && hasHeader(node.as_array()->front()))
                for (const toml::node& item : *node.as_array())
                    collect(*item.as_table(), {}, block.children.emplace_back(TomlBlock{item.as_table()}), &block);
            else
                m_items.insert_or_assign(lineStart(m_source.startOf(node)), Item{inner, &node, &block, nullptr});
        }
    }

    const TomlSource& m_source;
    std::string_view m_text;
    std::map<std::size_t, Item> m_items;
};

} // namespace

TomlBlock outlineOf(const TomlSource& source) {
    return Outliner(source).outline();
}

} // namespace kp
