#include "data/number.h"

#include "base/failure.h"
#include "base/text.h"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

namespace kp {
namespace {

/// 128-bit arithmetic that remembers an overflow.
struct Checked {
    bool overflowed = false;

    Wide plus(Wide a, Wide b) {
        overflowed |= __builtin_add_overflow(a, b, &a) || a == std::numeric_limits<Wide>::min();
        return a;
    }
    Wide times(Wide a, Wide b) {
        overflowed |= __builtin_mul_overflow(a, b, &a) || a == std::numeric_limits<Wide>::min();
        return a;
    }
};

/// The numerator and denominator that a valid literal stands for, if they fit.
std::optional<std::pair<Wide, Wide>> exactValue(std::string_view text, bool isHex) {
    Checked checked;
    Wide numerator = 0;
    Wide denominator = 1;
    const int base = isHex ? 16 : 10;
    const std::size_t mark = std::min(text.find_first_of(isHex ? "pP" : "eE"), text.size());
    bool afterPoint = false;
    for (const char c : text.substr(0, mark)) {
        if (c == '.') {
            afterPoint = true;
            continue;
        }
        numerator = checked.plus(checked.times(numerator, base), isDigit(c) ? c - '0' : (c | 0x20) - 'a' + 10);
        denominator = checked.times(denominator, afterPoint ? base : 1);
    }
    if (mark < text.size()) {
        const std::string_view exponent = text.substr(mark + 1);
        Wide& scaled = exponent.starts_with('-') ? denominator : numerator;
        const std::uint64_t steps = parseCount(exponent.substr(isDigit(exponent.front()) ? 0 : 1)).value_or(200);
        for (std::uint64_t step = 0; step < std::min<std::uint64_t>(steps, 200); ++step)
            scaled = checked.times(scaled, isHex ? 2 : 10);
    }
    return checked.overflowed ? std::nullopt : std::optional(std::pair(numerator, denominator));
}

} // namespace

Number Number::whole(Wide value) {
    Number number;
    number.m_real = static_cast<double>(value);
    number.m_numerator = value;
    return number;
}

Number Number::inexact(double value) {
    Number number;
    number.m_real = value;
    number.m_denominator = 0;
    return number;
}

Number Number::fraction(Wide numerator, Wide denominator) {
    if (denominator == 1)
        return whole(numerator);
    Wide divisor = denominator;
    for (Wide rest = numerator; rest != 0;)
        rest = std::exchange(divisor, rest) % rest;
    if ((divisor < 0) != (denominator < 0))
        divisor = -divisor;
    Number number = whole(numerator / divisor);
    number.m_denominator = denominator / divisor;
    number.m_real /= static_cast<double>(number.m_denominator);
    return number;
}

std::optional<Number> Number::parse(std::string_view text) {
    const bool negative = text.starts_with('-');
    std::string_view digits = text.substr(negative || text.starts_with('+'));
    const bool isHex = digits.starts_with("0x") || digits.starts_with("0X");
    digits.remove_prefix(isHex ? 2 : 0);

    double value = 0;
    const char* last = digits.data() + digits.size();
    const auto [end, error] =
        std::from_chars(digits.data(), last, value, isHex ? std::chars_format::hex : std::chars_format::general);
    if (end != last || error == std::errc::invalid_argument || digits.starts_with('-'))
        return std::nullopt;
    const bool underflows = error != std::errc() && containsText(digits, "-");
    if (error != std::errc() && !underflows)
        refuse("{} is too large for a double.", inQuotes(text));

    Number number = inexact(value);
    if (const auto exact = std::isfinite(value) ? exactValue(digits, isHex) : std::nullopt)
        number = fraction(exact->first, exact->second);
    number.m_real = value;
    return negative ? -number : number;
}

std::optional<Wide> Number::asWhole() const {
    if (isExact())
        return m_denominator == 1 ? std::optional(m_numerator) : std::nullopt;
    if (std::abs(m_real) <= exactLimit && m_real == std::floor(m_real))
        return static_cast<Wide>(m_real);
    return std::nullopt;
}

std::uint64_t Number::asCount() const {
    if (m_real < 0)
        refuse("{} is negative.", text());
    std::uint64_t count = 0;
    store(Scalar::ULong, reinterpret_cast<std::byte*>(&count));
    return count;
}

std::string Number::text() const {
    return m_denominator == 1 ? fmt::format("{}", m_numerator) : fmt::format("{}", m_real);
}

Number Number::rounded(double result, const Number& other) const {
    if (std::isinf(result) && std::isfinite(m_real) && std::isfinite(other.m_real) && isTrue() && other.isTrue())
        refuse("The result is too large for a double.");
    return inexact(result);
}

Number Number::operator-() const {
    Number number = *this;
    number.m_real = -m_real;
    number.m_numerator = -m_numerator;
    return number;
}

Number Number::operator+(const Number& other) const {
    Checked checked;
    const Wide numerator =
        checked.plus(checked.times(m_numerator, other.m_denominator), checked.times(other.m_numerator, m_denominator));
    const Wide denominator = checked.times(m_denominator, other.m_denominator);
    return denominator != 0 && !checked.overflowed ? fraction(numerator, denominator)
                                                   : rounded(m_real + other.m_real, other);
}

Number Number::operator*(const Number& other) const {
    Checked checked;
    const Wide numerator = checked.times(m_numerator, other.m_numerator);
    const Wide denominator = checked.times(m_denominator, other.m_denominator);
    return denominator != 0 && !checked.overflowed ? fraction(numerator, denominator)
                                                   : rounded(m_real * other.m_real, other);
}

Number Number::operator/(const Number& other) const {
    if (!isExact() || !other.isExact())
        return rounded(m_real / other.m_real, other);
    if (!other.isTrue())
        refuse("It divides by zero.");
    return *this * fraction(other.m_denominator, other.m_numerator);
}

Number Number::operator%(const Number& other) const {
    if (!other.isTrue())
        refuse("It divides by zero.");
    const std::optional<Wide> left = asWhole();
    const std::optional<Wide> right = other.asWhole();
    if (left && right)
        return whole(*left % *right);
    if (std::isfinite(m_real) && std::abs(m_real) > exactLimit)
        refuse("{} is too large for an exact remainder.", text());
    return inexact(std::fmod(m_real, other.m_real));
}

Number Number::floor() const {
    if (isExact())
        return whole(m_numerator / m_denominator - (m_numerator % m_denominator < 0));
    return std::abs(m_real) <= exactLimit ? whole(static_cast<Wide>(std::floor(m_real))) : *this;
}

Number Number::pow(const Number& exponent) const {
    const std::optional<Wide> steps = exponent.asWhole();
    if (isExact() && steps && *steps >= 0 && *steps < 128) {
        Number result = whole(1);
        for (Wide step = 0; step < *steps && result.isExact(); ++step)
            result = result * *this;
        if (result.isExact())
            return result;
    }
    return rounded(std::pow(m_real, exponent.m_real), exponent);
}

std::partial_ordering Number::operator<=>(const Number& other) const {
    if (isExact() && other.isExact())
        return (*this - other).m_real <=> 0.0;
    return m_real <=> other.m_real;
}

bool Number::operator==(const Number& other) const {
    return std::bit_cast<std::uint64_t>(m_real) == std::bit_cast<std::uint64_t>(other.m_real) &&
           m_numerator == other.m_numerator && m_denominator == other.m_denominator;
}

Bytes Number::toBytes() const {
    Bytes bytes(40);
    storeAs(m_numerator, &bytes[0]);
    storeAs(m_denominator, &bytes[16]);
    storeAs(m_real, &bytes[32]);
    return bytes;
}

Number Number::fromBytes(std::span<const std::byte> bytes) {
    if (bytes.size() != 40)
        refuse("A number is damaged.");
    Number number = inexact(loadAs<double>(&bytes[32]));
    number.m_numerator = loadAs<Wide>(&bytes[0]);
    number.m_denominator = loadAs<Wide>(&bytes[16]);
    return number;
}

Number Number::load(Scalar scalar, const std::byte* from) {
    return visitScalar(scalar, [&]<class T>(T) {
        if constexpr (std::is_integral_v<T>)
            return whole(loadAs<T>(from));
        else
            return inexact(static_cast<double>(loadAs<T>(from)));
    });
}

void Number::store(Scalar scalar, std::byte* to) const {
    visitScalar(scalar, [&]<class T>(T) {
        using Limits = std::numeric_limits<T>;
        if constexpr (std::is_integral_v<T>) {
            const std::optional<Wide> value = asWhole();
            if (!value && !(std::abs(m_real) > exactLimit))
                refuse("{} is not a whole number.", text());
            if (!value && std::abs(m_real) < 0x1p64)
                refuse("{} has been rounded, so it is not an exact {}.", text(), nameOf(scalar));
            if (!value || *value < Limits::min() || *value > Limits::max())
                refuse("{} does not fit {}, which holds {} to {}.", text(), nameOf(scalar), +Limits::min(),
                       +Limits::max());
            storeAs(static_cast<T>(*value), to);
        } else {
            const T value = roundedTo<T>(m_real);
            if (std::isfinite(m_real) && std::isinf(static_cast<double>(value)))
                refuse("{} does not fit {}, whose largest value is {:g}.", text(), nameOf(scalar),
                       static_cast<double>(Limits::max()));
            storeAs(value, to);
        }
    });
}

} // namespace kp
