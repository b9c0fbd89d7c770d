#pragma once

#include "setup/setup.h"

namespace kp {

/// TOML to be written, in order.
struct TomlTree {
    enum class Kind { Value, Array, Table };

    Kind kind = Kind::Table;
    std::string name; ///< Its key, in a table.
    std::string text; ///< A value as it is written.
    std::vector<TomlTree> children;
    Origin origin; ///< Of a step, which lets its text follow it when steps are reordered.

    bool isArrayOfTables() const;
    /// On one line, as it would follow "key = ".
    std::string inlineText() const;
    /// Tables are equal whatever the order of their keys.
    bool operator==(const TomlTree& other) const;
};

std::string tomlKey(const std::string& name);

TomlTree treeOf(const Setup& setup);

/// Changes `text`, which reads as `before`, as little as it takes to read as `after`.
std::string patchToml(std::string_view text, const TomlTree& before, const TomlTree& after);

} // namespace kp
