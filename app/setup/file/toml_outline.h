#pragma once

#include "setup/file/toml_source.h"

#include <list>

namespace kp {

/// "key = value", with the comments above it and the rest of its last line.
struct Statement {
    Strings path; ///< From its block's table.
    const toml::node* value = nullptr;
    std::string_view above;
    std::string_view key;
    std::string_view after;
};

struct TomlBlock;

/// A header and the statements below it; or, with `block` set, the place of one [[steps]] block.
struct Section {
    Strings path;
    std::string_view header; ///< With the comments just above it.
    std::vector<Statement> statements;
    std::string_view after; ///< Comments and empty lines that belong to nothing below.
    const TomlBlock* block = nullptr;
};

/// The whole file, or one [[steps]] table. Its first section holds its own keys.
struct TomlBlock {
    const toml::table* table = nullptr;
    std::list<Section> sections;
    std::list<TomlBlock> children;
};

/// Cuts a text into the pieces that can be kept, changed or moved. Every byte is in one piece.
TomlBlock outlineOf(const TomlSource& source);

} // namespace kp
