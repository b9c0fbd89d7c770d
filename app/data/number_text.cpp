#include "data/number_text.h"

#include "base/failure.h"
#include "base/lists.h"

#include <array>
#include <charconv>
#include <cmath>

namespace kp {
namespace {

using Cell = std::array<std::byte, 8>;

template <class T>
std::string shortest(T value) {
    std::array<char, 40> text{};
    char* const limit = text.data() + text.size();
    if constexpr (std::is_integral_v<T>) {
        return {text.data(), std::to_chars(text.data(), limit, value).ptr};
    } else {
        if (std::isnan(value))
            return "nan";
        // Left to itself, to_chars writes 100000 as 1e+05.
        const bool plain = std::abs(value) >= T(1e-4) && std::abs(value) < (sizeof(T) == 4 ? T(1e9) : T(1e16));
        return {text.data(), plain ? std::to_chars(text.data(), limit, value, std::chars_format::fixed).ptr
                                   : std::to_chars(text.data(), limit, value).ptr};
    }
}

std::string shortest(Half value) {
    const double exact = value;
    for (int digits = 0; digits < 5 && std::isfinite(exact) && exact != std::floor(exact); ++digits) {
        const double candidate = Number::parse(fmt::format("{:.{}e}", exact, digits))->real();
        if (nearestHalf(candidate).bits() == value.bits())
            return shortest(candidate);
    }
    return shortest(exact);
}

std::string characterText(unsigned char c) {
    switch (c) {
    case '\n': return "\\n";
    case '\t': return "\\t";
    case '\r': return "\\r";
    case '\0': return "\\0";
    default: return c >= ' ' && c <= '~' ? std::string(1, static_cast<char>(c)) : fmt::format("\\x{:02X}", c);
    }
}

Cell characterEntry(std::string_view typed) {
    for (int c = 0; c < 256; ++c)
        if (lowerCase(characterText(c)) == (typed.size() > 1 ? lowerCase(typed) : "") || characterText(c) == typed)
            return {static_cast<std::byte>(c)};
    refuse("{} is not one byte. Type one ASCII character, or an escape such as \\n or \\xE9.", inQuotes(typed));
}

Cell bitsEntry(Scalar scalar, std::string_view typed) {
    const std::string_view digits = typed.substr(lowerCase(typed).starts_with("0x") ? 2 : 0);
    std::uint64_t bits = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16);
    if (error == std::errc::invalid_argument || end != digits.data() + digits.size())
        refuse("{} is not hexadecimal.", inQuotes(typed));
    if (error != std::errc() || (sizeOf(scalar) < 8 && bits >> 8 * sizeOf(scalar) != 0))
        refuse("{} has more than the {} bits of {}.", inQuotes(typed), 8 * sizeOf(scalar), nameOf(scalar));
    Cell cell{};
    storeAs(bits, cell.data());
    return cell;
}

} // namespace

std::string decimalText(Scalar scalar, const std::byte* value) {
    return visitScalar(scalar, [&]<class T>(T) { return shortest(loadAs<T>(value)); });
}

std::string cellText(const Field& field, const std::byte* value, Form form) {
    const std::size_t size = sizeOf(field.scalar);
    if (form == Form::Hex) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, value, size);
        return fmt::format("0x{:0{}X}", bits, 2 * size);
    }
    if (form == Form::Text && size == 1)
        return characterText(loadAs<unsigned char>(value));
    for (const Enumerator& enumerator : field.enumerators)
        if (Number::load(field.scalar, value).asWhole() == enumerator.value)
            return enumerator.name;
    return decimalText(field.scalar, value);
}

bool storeLiteral(Scalar scalar, std::string_view text, std::byte* to) {
    // Reading straight into the type is quick, and rounds a float once.
    const bool stored = visitScalar(scalar, [&]<class T>(T value) {
        if constexpr (std::is_same_v<T, Half>) {
            return false;
        } else {
            const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
            storeAs(value, to);
            return error == std::errc() && end == text.data() + text.size();
        }
    });
    if (stored)
        return true;
    const std::optional<Number> number = Number::parse(text);
    if (number)
        number->store(scalar, to);
    return number.has_value();
}

void storeText(const Field& field, std::string_view text, const Scope& scope, std::byte* to) {
    if (const Enumerator* enumerator = findNamed(field.enumerators, text))
        Number::whole(enumerator->value).store(field.scalar, to);
    else if (!storeLiteral(field.scalar, text, to))
        evaluate(text, scope).store(field.scalar, to);
}

std::string normalisedEntry(const Field& field, std::string_view typed, Form form, const Scope& scope) {
    Cell cell{};
    if (form == Form::Text && sizeOf(field.scalar) == 1)
        cell = characterEntry(typed);
    else if (form == Form::Hex)
        cell = bitsEntry(field.scalar, trimmed(typed));
    else
        storeText(field, trimmed(typed), scope, cell.data());

    std::string text = decimalText(field.scalar, cell.data());
    Cell again{};
    storeLiteral(field.scalar, text, again.data());
    if (form == Form::Hex && again != cell)
        refuse("{} is a NaN with a sign or payload, which a setup cannot keep. Load such bits from a raw file.",
               inQuotes(typed));
    return text;
}

} // namespace kp
