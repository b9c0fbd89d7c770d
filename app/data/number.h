#pragma once

#include "base/files.h"
#include "data/scalar.h"

#include <compare>
#include <string>

namespace kp {

using Wide = __int128;

/// A real number. It is an exact fraction for as long as 128 bits can hold one, and a double after that, so that
/// sizes and 64-bit integers are never rounded.
class Number {
public:
    Number() = default;

    static Number whole(Wide value);
    static Number inexact(double value);
    /// A decimal or hexadecimal literal with an optional sign, "inf" or "nan". Refuses one that overflows a double.
    static std::optional<Number> parse(std::string_view text);

    double real() const { return m_real; }
    bool isExact() const { return m_denominator != 0; }
    bool isTrue() const { return m_real != 0; }
    /// Nothing if there is a fraction, or if rounding may have hidden one.
    std::optional<Wide> asWhole() const;
    /// Refuses what is not a whole number that a ulong holds.
    std::uint64_t asCount() const;
    std::string text() const;

    Number operator-() const;
    Number operator+(const Number& other) const;
    Number operator-(const Number& other) const { return *this + -other; }
    Number operator*(const Number& other) const;
    Number operator/(const Number& other) const;
    /// With the sign of the left side, as in C.
    Number operator%(const Number& other) const;
    Number floor() const;
    Number ceil() const { return -(-*this).floor(); }
    Number pow(const Number& exponent) const;

    std::partial_ordering operator<=>(const Number& other) const;
    /// Sameness of representation: NaN is NaN, and 0 is not -0.
    bool operator==(const Number& other) const;

    static Number load(Scalar scalar, const std::byte* from);
    /// Refuses to truncate, wrap or overflow.
    void store(Scalar scalar, std::byte* to) const;

    /// For sending to another process.
    Bytes toBytes() const;
    static Number fromBytes(std::span<const std::byte> bytes);

private:
    static Number fraction(Wide numerator, Wide denominator);
    /// The inexact result of an operation on this and `other`; refuses an overflow.
    Number rounded(double result, const Number& other) const;

    double m_real = 0;
    Wide m_numerator = 0;
    Wide m_denominator = 1; ///< 0 if only m_real is known.
};

/// Whole numbers of smaller magnitude are exact in a double.
inline constexpr double exactLimit = 9007199254740992.0;

} // namespace kp
