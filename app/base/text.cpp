#include "base/text.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>

namespace kp {
namespace {

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter != b[j])});
            diagonal = std::exchange(row[j + 1], best);
        }
    }
    return row.back();
}

std::string shiftedLetters(std::string_view text, char from, char to) {
    std::string result(text);
    for (char& c : result)
        if (c >= from && c < from + 26)
            c = static_cast<char>(c - from + to);
    return result;
}

template <class Accept>
std::string replacedWhere(std::string_view text, std::string_view from, std::string_view to, Accept accept) {
    std::string result;
    std::size_t done = 0;
    for (auto at = text.find(from); at != std::string_view::npos && !from.empty();
         at = text.find(from, at + from.size())) {
        if (!accept(at))
            continue;
        result.append(text.substr(done, at - done)).append(to);
        done = at + from.size();
    }
    return result.append(text.substr(done));
}

} // namespace

bool isIdentifier(std::string_view text) {
    return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, isWordCharacter);
}

std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

std::size_t characterLength(std::string_view text) {
    const auto byte = [&](std::size_t index) { return index < text.size() ? text[index] & 0xFF : 0; };
    const int lead = byte(0);
    if (lead < 0x80)
        return text.empty() ? 0 : 1;
    if (lead < 0xC2 || lead > 0xF4)
        return 0;
    const bool isOverlong = (lead == 0xE0 && byte(1) < 0xA0) || (lead == 0xF0 && byte(1) < 0x90);
    const bool isNoCharacter = (lead == 0xED && byte(1) > 0x9F) || (lead == 0xF4 && byte(1) > 0x8F);
    if (isOverlong || isNoCharacter)
        return 0;
    const std::size_t length = std::countl_one(static_cast<unsigned char>(lead));
    for (std::size_t index = 1; index < length; ++index)
        if ((byte(index) & 0xC0) != 0x80)
            return 0;
    return length;
}

std::string lowerCase(std::string_view text) {
    return shiftedLetters(text, 'A', 'a');
}

std::string upperCase(std::string_view text) {
    return shiftedLetters(text, 'a', 'A');
}

bool containsText(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    return replacedWhere(text, from, to, [](std::size_t) { return true; });
}

std::string replacedWord(std::string_view text, std::string_view from, std::string_view to) {
    return replacedWhere(text, from, to, [&](std::size_t at) {
        const std::size_t end = at + from.size();
        return (at == 0 || !isWordCharacter(text[at - 1])) &&
               (end == text.size() || !isWordCharacter(text[end]) || !isWordCharacter(from.back()));
    });
}

Strings split(std::string_view text, char separator) {
    Strings parts;
    for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        parts.emplace_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    parts.emplace_back(text);
    return parts;
}

Strings splitWords(std::string_view text) {
    Strings words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size())))
        words.emplace_back(text.begin(), std::ranges::find_if(text, isSpace));
    return words;
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : !text.empty());
    return line;
}

std::string join(const Strings& parts, std::string_view separator) {
    std::string result;
    for (const std::string& part : parts)
        result.append(&part == parts.data() ? "" : separator).append(part);
    return result;
}

std::optional<std::uint64_t> parseCount(std::string_view text) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::string inQuotes(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    while (length < text.size() && length < 64 && (text[length] & 0xC0) == 0x80)
        ++length;
    return fmt::format("'{}{}'", text.substr(0, length), length < text.size() ? "…" : "");
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string nearest(std::string_view word, const Strings& candidates) {
    const std::string start = lowerCase(word.substr(0, 100));
    const auto best = std::ranges::min_element(
        candidates, {}, [&](const std::string& candidate) { return editDistance(start, lowerCase(candidate)); });
    return best == candidates.end() ? "" : *best;
}

std::string suggestion(std::string_view word, const Strings& candidates) {
    const std::string best = nearest(word, candidates);
    const bool close = !best.empty() && editDistance(lowerCase(word), lowerCase(best)) <= (word.size() + 1) / 3;
    return close ? fmt::format(" Did you mean '{}'?", best) : "";
}

std::string humanNumber(double value) {
    if (value == 0 || !std::isfinite(value))
        return fmt::format("{}", value);
    const int decimals = std::max(0, 2 - static_cast<int>(std::floor(std::log10(std::abs(value)))));
    std::string text = fmt::format("{:.{}f}", value, decimals);
    if (decimals > 0)
        text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.'))
        text.pop_back();
    return text;
}

std::string humanBytes(std::uint64_t bytes) {
    if (bytes < 1024)
        return counted(bytes, "byte");
    constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double value = static_cast<double>(bytes) / 1024;
    std::size_t unit = 0;
    for (; value >= 1024; ++unit)
        value /= 1024;
    return humanNumber(value) + " " + units.at(unit);
}

std::string humanTime(double milliseconds) {
    if (milliseconds < 1)
        return humanNumber(milliseconds * 1000) + " µs";
    return milliseconds < 1000 ? humanNumber(milliseconds) + " ms" : humanNumber(milliseconds / 1000) + " s";
}

std::string digest(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

} // namespace kp
