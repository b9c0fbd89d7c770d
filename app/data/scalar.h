#pragma once

#include <Imath/half.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>
#include <type_traits>

namespace kp {

enum class Scalar { Char, UChar, Short, UShort, Int, UInt, Long, ULong, Half, Float, Double };

using Half = Imath::half;

/// Calls `visitor` with a zero of the C++ type that stands for `scalar`.
template <class Visitor>
decltype(auto) visitScalar(Scalar scalar, Visitor&& visitor) {
    switch (scalar) {
    case Scalar::Char: return visitor(std::int8_t{});
    case Scalar::UChar: return visitor(std::uint8_t{});
    case Scalar::Short: return visitor(std::int16_t{});
    case Scalar::UShort: return visitor(std::uint16_t{});
    case Scalar::Int: return visitor(std::int32_t{});
    case Scalar::UInt: return visitor(std::uint32_t{});
    case Scalar::Long: return visitor(std::int64_t{});
    case Scalar::ULong: return visitor(std::uint64_t{});
    case Scalar::Half: return visitor(Half{});
    case Scalar::Float: return visitor(float{});
    case Scalar::Double: break;
    }
    return visitor(double{});
}

std::string_view nameOf(Scalar scalar);
std::optional<Scalar> scalarNamed(std::string_view name);
Scalar integerOfSize(std::size_t bytes, bool isSigned);

inline std::size_t sizeOf(Scalar scalar) {
    return visitScalar(scalar, [](auto zero) { return sizeof zero; });
}

constexpr bool isFloating(Scalar scalar) {
    return scalar >= Scalar::Half;
}

inline bool isSigned(Scalar scalar) {
    return visitScalar(scalar, [](auto zero) { return !std::is_unsigned_v<decltype(zero)>; });
}

// Packed structs put scalars at any address, so they are copied, never cast.
template <class T>
T loadAs(const std::byte* from) {
    T value;
    std::memcpy(static_cast<void*>(&value), from, sizeof value);
    return value;
}

template <class T>
void storeAs(T value, std::byte* to) {
    std::memcpy(to, &value, sizeof value);
}

/// Rounds once; going through float would round twice.
Half nearestHalf(double value);

/// To nearest for floats. For integers the caller has checked that the value fits.
template <class T>
T roundedTo(double value) {
    if constexpr (std::is_same_v<T, Half>)
        return nearestHalf(value);
    else
        return static_cast<T>(value);
}

} // namespace kp
