#pragma once

#include "base/text.h"

namespace kp {

/// Rows of equal length; the first holds the headings.
using TextTable = std::vector<Strings>;

/// Control characters, and bytes that are not UTF-8, are spelled as \xNN.
std::string printable(std::string_view text);
/// In columns, for a terminal.
std::string alignedText(const TextTable& table);
/// A spreadsheet takes no cell for a formula.
std::string csvText(const TextTable& table);
std::string markdownText(const TextTable& table);
/// On one line, with nothing that Markdown would act on.
std::string markdownEscaped(std::string_view text);

} // namespace kp
