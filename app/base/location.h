#pragma once

#include <string>

namespace kp {

/// Lines and columns count from 1, columns in bytes; 0 means unknown.
struct Location {
    std::string file;
    int line = 0;
    int column = 0;

    auto operator<=>(const Location&) const = default; // NOLINT(modernize-use-nullptr): clang-tidy 14 misreads it
};

/// Puts `text` in place of what lies from `start` up to, but without, `end`.
struct TextEdit {
    Location start;
    Location end;
    std::string text;

    bool operator==(const TextEdit&) const = default;
};

/// Stays with a step of a setup through edits and reordering. It is not saved.
enum class StepId : unsigned {};

} // namespace kp
