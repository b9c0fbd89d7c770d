#include "data/scalar.h"

#include <array>
#include <bit>
#include <cmath>

namespace kp {
namespace {

constexpr std::array<std::string_view, 11> names{"char", "uchar", "short", "ushort", "int",   "uint",
                                                 "long", "ulong", "half",  "float",  "double"};

} // namespace

std::string_view nameOf(Scalar scalar) {
    return names.at(static_cast<std::size_t>(scalar));
}

std::optional<Scalar> scalarNamed(std::string_view name) {
    for (std::size_t index = 0; index < names.size(); ++index)
        if (names[index] == name)
            return static_cast<Scalar>(index);
    return std::nullopt;
}

Scalar integerOfSize(std::size_t bytes, bool isSigned) {
    return static_cast<Scalar>(2 * std::countr_zero(bytes) + (isSigned ? 0 : 1));
}

Half nearestHalf(double value) {
    auto near = static_cast<float>(value);
    // Rounding to an odd float first keeps a near-tie from becoming a tie.
    if (std::isfinite(near) && near != value && std::bit_cast<std::uint32_t>(near) % 2 == 0)
        near = std::nextafter(near, value > near ? HUGE_VALF : -HUGE_VALF);
    return near;
}

} // namespace kp
