#include "base/lists.h"
#include "setup/file/toml_outline.h"
#include "setup/file/toml_tree.h"

namespace kp {
namespace {

using Kind = TomlTree::Kind;

const TomlTree* lookUp(const TomlTree* tree, std::span<const std::string> path) {
    for (const std::string& key : path)
        tree = tree && tree->kind == Kind::Table ? findNamed(tree->children, key) : nullptr;
    return tree;
}

bool startsWith(const Strings& path, const Strings& prefix) {
    return path.size() >= prefix.size() && std::equal(prefix.begin(), prefix.end(), path.begin());
}

std::string dotted(std::span<const std::string> path) {
    return join(mapped(path, tomlKey), ".");
}

/// Whether the key or a table above it was there before and is gone.
bool isRemoved(const TomlTree& before, const TomlTree& after, std::span<const std::string> path) {
    return !path.empty() && !lookUp(&after, path) &&
           (lookUp(&before, path) || isRemoved(before, after, path.first(path.size() - 1)));
}

bool isAt(const TomlTree& tree, const toml::node& node) {
    return tree.origin.line == static_cast<int>(node.source().begin.line) &&
           tree.origin.column == static_cast<int>(node.source().begin.column);
}

void collectLeaves(const toml::node& node, std::vector<const toml::node*>& leaves) {
    if (!node.is_array())
        return leaves.push_back(&node);
    for (const toml::node& item : *node.as_array())
        collectLeaves(item, leaves);
}

class Patcher {
public:
    explicit Patcher(const TomlSource& source)
        : m_source(source), m_newline(containsText(source.text(), "\r\n") ? "\r\n" : "\n") {}

    std::string patch(const TomlTree& before, const TomlTree& after) {
        writeBlock(outlineOf(m_source), before, after, "steps");
        return m_out;
    }

private:
    struct Addition {
        Strings path;
        const TomlTree* tree;
    };

    void startLine() { m_out += m_out.empty() || m_out.ends_with('\n') ? "" : m_newline; }

    void writeLine(const std::string& line) {
        startLine();
        m_out += line + m_newline;
    }

    void writeHeader(const std::string& header) {
        startLine();
        writeLine((m_out.empty() || m_out.ends_with(m_newline + m_newline) ? "" : m_newline) + header);
    }

    void writeTable(const std::string& header, const TomlTree& table, const std::string& stepsKey) {
        writeHeader(header);
        for (const TomlTree& child : table.children)
            if (child.isArrayOfTables())
                writeSection({{child.name}, &child}, stepsKey);
            else
                writeLine(tomlKey(child.name) + " = " + child.inlineText());
    }

    void writeSection(const Addition& addition, const std::string& stepsKey) {
        if (addition.tree->kind == Kind::Table && addition.path != Strings{"buffers"})
            return writeTable("[" + dotted(addition.path) + "]", *addition.tree, "");
        for (const TomlTree& child : addition.tree->children)
            writeTable(child.name.empty() ? "[[" + stepsKey + "]]" : "[buffers." + tomlKey(child.name) + "]", child,
                       stepsKey + ".steps");
    }

    std::string inlineTable(const toml::table& table, const TomlTree& before, const TomlTree& after) const {
        Strings entries;
        for (const TomlEntry& entry : entriesOf(table)) {
            const std::string key(entry.key->str());
            if (const TomlTree* wanted = findNamed(after.children, key))
                entries.push_back(tomlKey(key) + " = " +
                                  valueText(*entry.value, findNamed(before.children, key), *wanted));
        }
        for (const TomlTree& child : after.children)
            if (!table.contains(child.name))
                entries.push_back(tomlKey(child.name) + " = " + child.inlineText());
        return entries.empty() ? "{}" : "{ " + join(entries, ", ") + " }";
    }

    /// Each step keeps the comments that follow it.
    std::string inlineSteps(const toml::array& items, const TomlTree& before, const TomlTree& after) const {
        const auto gap = [&](std::size_t start, std::size_t next) {
            std::string text(m_source.text().substr(
                start, (next < items.size() ? m_source.startOf(items[next]) : m_source.endOf(items) - 1) - start));
            return text.find(',') < text.find('#') ? text.erase(text.find(','), 1) : text;
        };
        std::string text = "[" + gap(m_source.startOf(items) + 1, 0);
        for (const TomlTree& step : after.children) {
            const auto index = static_cast<std::size_t>(
                std::ranges::find_if(items, [&](auto& item) { return isAt(step, item); }) - items.begin());
            const bool known = index < items.size();
            text += (known ? valueText(items[index], &before.children[index], step) : step.inlineText()) +
                    (&step == &after.children.back() ? "" : ",") +
                    (known ? gap(m_source.endOf(items[index]), index + 1) : " ");
        }
        return text + "]";
    }

    std::string valueText(const toml::node& node, const TomlTree* before, const TomlTree& after) const {
        if (!before || before->kind != after.kind)
            return after.inlineText();
        if (*before == after && (!node.is_table() || node.as_table()->is_inline()))
            return std::string(m_source.textOf(node));
        if (node.is_table())
            return inlineTable(*node.as_table(), *before, after);
        if (after.isArrayOfTables())
            return inlineSteps(*node.as_array(), *before, after);

        // A list of the same length keeps its rows and comments.
        std::vector<const toml::node*> leaves;
        collectLeaves(node, leaves);
        if (leaves.size() != after.children.size() || leaves.size() != before->children.size())
            return after.inlineText();
        std::string text;
        std::size_t done = m_source.startOf(node);
        for (std::size_t index = 0; index < leaves.size(); ++index) {
            text += m_source.text().substr(done, m_source.startOf(*leaves[index]) - done);
            text += valueText(*leaves[index], &before->children[index], after.children[index]);
            done = m_source.endOf(*leaves[index]);
        }
        return text.append(m_source.text().substr(done, m_source.endOf(node) - done));
    }

    /// What `table` holds that no statement of the block has a place for.
    static void findAdditions(const TomlBlock& block, const TomlTree& table, const Strings& path,
                              std::vector<Addition>& additions) {
        for (const TomlTree& child : table.children) {
            Strings inner = path;
            inner.push_back(child.name);
            bool stated = child.isArrayOfTables() && !block.children.empty();
            bool begun = false;
            for (const Section& section : block.sections) {
                begun |= startsWith(section.path, inner);
                for (const Statement& statement : section.statements) {
                    stated |= statement.path == inner;
                    begun |= startsWith(statement.path, inner);
                }
            }
            if (!stated && begun && child.kind == Kind::Table)
                findAdditions(block, child, inner, additions);
            else if (!stated)
                additions.push_back({inner, &child});
        }
    }

    /// The section that an addition joins as a statement; null if it gets a header of its own.
    static const Section* homeOf(const Addition& addition, const TomlBlock& block, bool isRoot) {
        const Section* home = &block.sections.front();
        for (const Section& section : block.sections)
            if (section.path.size() > home->path.size() && startsWith(addition.path, section.path))
                home = &section;
        const bool dottedAlready =
            std::ranges::any_of(home->statements, [&](auto& s) { return s.path[0] == addition.path[0]; });
        const bool standsAlone = isRoot && home->path.empty() && !dottedAlready && addition.tree->kind == Kind::Table;
        return standsAlone || addition.tree->isArrayOfTables() ? nullptr : home;
    }

    void writeStatements(const Section& section, const TomlTree& before, const TomlTree& after) {
        for (const Statement& statement : section.statements) {
            m_out += statement.above;
            if (isRemoved(before, after, statement.path))
                continue;
            const TomlTree* wanted = lookUp(&after, statement.path);
            m_out.append(statement.key)
                .append(wanted ? valueText(*statement.value, lookUp(&before, statement.path), *wanted)
                               : m_source.textOf(*statement.value))
                .append(statement.after);
        }
    }

    void writeStep(const TomlBlock& block, const TomlTree& before, const TomlTree& step, const std::string& stepsKey) {
        const auto old =
            std::ranges::find_if(block.children, [&](const TomlBlock& child) { return isAt(step, *child.table); });
        if (old == block.children.end())
            return writeTable("[[" + stepsKey + "]]", step, stepsKey + ".steps");
        writeBlock(*old, findNamed(before.children, "steps")->children.at(std::distance(block.children.begin(), old)),
                   step, stepsKey + ".steps");
    }

    void writeBlock(const TomlBlock& block, const TomlTree& before, const TomlTree& after,
                    const std::string& stepsKey) {
        std::vector<Addition> additions;
        findAdditions(block, after, {}, additions);
        const auto home = [&](const Addition& addition) { return homeOf(addition, block, stepsKey == "steps"); };
        const TomlTree* steps = findNamed(after.children, "steps");
        std::span<const TomlTree> stepsLeft = steps ? std::span(steps->children) : std::span<const TomlTree>();

        for (const Section& section : block.sections) {
            if (section.block) { // The steps take the old steps' places in their new order, and the last place takes
                                 // the rest.
                for (bool first = true; !stepsLeft.empty() && (first || section.block == &block.children.back());
                     first = false) {
                    writeStep(block, before, stepsLeft.front(), stepsKey);
                    stepsLeft = stepsLeft.subspan(1);
                }
                continue;
            }
            if (!isRemoved(before, after, section.path)) {
                startLine();
                m_out += section.header;
                writeStatements(section, before, after);
            }
            // The comment at the top of a file stays above new keys.
            m_out += m_out.empty() ? section.after : "";
            const bool afterIsWritten = m_out == section.after;
            for (const Addition& addition : additions)
                if (home(addition) == &section)
                    writeLine(dotted(std::span(addition.path).subspan(section.path.size())) + " = " +
                              addition.tree->inlineText());
            m_out += afterIsWritten ? "" : section.after;
        }
        for (const Addition& addition : additions)
            if (!home(addition))
                writeSection(addition, stepsKey);
    }

    const TomlSource& m_source;
    std::string m_newline;
    std::string m_out;
};

} // namespace

std::string patchToml(std::string_view text, const TomlTree& before, const TomlTree& after) {
    const TomlSource source(text, {});
    return Patcher(source).patch(before, after);
}

} // namespace kp
