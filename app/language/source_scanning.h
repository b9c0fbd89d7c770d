#pragma once

#include <string_view>

// Reading OpenCL C as plain text, for where there is no syntax tree.

namespace kp {

/// The offset of the character after the one at `at`, or after the comment or literal that starts there.
std::size_t nextInCode(std::string_view text, std::size_t at);
/// The offset of the bracket that closes the round one at `open`; npos if either is missing.
std::size_t closingBracketAfter(std::string_view text, std::size_t open);
/// Where the name that reaches up to `end` begins.
std::size_t wordStartAt(std::string_view text, std::size_t end);

} // namespace kp
