#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kp {

using Strings = std::vector<std::string>;

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

// Unlike those of <cctype>, these ignore the locale.
constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool isWordCharacter(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

constexpr std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

bool isIdentifier(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);
/// The bytes of the valid UTF-8 character that `text` begins with; 0 if there is none.
std::size_t characterLength(std::string_view text);
std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
bool containsText(std::string_view text, std::string_view part);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
/// Replaces whole identifiers only.
std::string replacedWord(std::string_view text, std::string_view from, std::string_view to);

Strings split(std::string_view text, char separator);
Strings splitWords(std::string_view text);
/// Removes and returns the first line of `text`, whichever of LF, CR LF and CR ends it.
std::string_view takeLine(std::string_view& text);
std::string join(const Strings& parts, std::string_view separator);

/// Digits only; nothing if there is anything else or the number is too large.
std::optional<std::uint64_t> parseCount(std::string_view text);
/// The user's text in quotes, shortened if it would swamp a message.
std::string inQuotes(std::string_view text);
/// "1 element", "2 elements".
std::string counted(std::uint64_t count, std::string_view noun);
/// The candidate that takes the fewest edits to reach; empty if there are no candidates.
std::string nearest(std::string_view word, const Strings& candidates);
/// " Did you mean 'x'?" if a candidate is close, else nothing.
std::string suggestion(std::string_view word, const Strings& candidates);

std::string humanBytes(std::uint64_t bytes);
std::string humanTime(double milliseconds);
/// Three significant digits, without an exponent.
std::string humanNumber(double value);

/// A 128-bit hash as hexadecimal digits.
std::string digest(std::string_view bytes);

} // namespace kp
