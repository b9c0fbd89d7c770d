#pragma once

#include "base/text.h"

#include <array>
#include <bit>
#include <charconv>

namespace kp {

/// As std::from_chars, and twice as fast for a float of up to 15 digits with no exponent. Those digits and their power
/// of ten are exact as doubles, so one division rounds rightly.
template <class T>
std::from_chars_result readNumber(const char* first, const char* end, T& value) {
    if constexpr (std::is_floating_point_v<T>) {
        static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                           1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
        const bool isNegative = first != end && *first == '-';
        const char* at = first + isNegative;
        std::uint64_t digits = 0;
        const auto takeDigits = [&] {
            const char* const start = at;
            for (; at != end && isDigit(*at); ++at)
                digits = 10 * digits + (*at - '0');
            return static_cast<std::size_t>(at - start);
        };
        const std::size_t whole = takeDigits();
        const bool hasPoint = at != end && *at == '.';
        at += hasPoint;
        const std::size_t places = hasPoint ? takeDigits() : 0;
        if (whole > 0 && whole + places < powers.size() && (at == end || (*at != 'e' && *at != 'E'))) {
            const double real = static_cast<double>(static_cast<std::int64_t>(digits)) / powers[places];
            // Only a double that lies halfway between two floats can be rounded a second time the wrong way.
            if (sizeof(T) == 8 || (std::bit_cast<std::uint64_t>(real) & 0x1FFFFFFF) != 0x10000000) {
                value = static_cast<T>(isNegative ? -real : real);
                return {at};
            }
        }
    }
    return std::from_chars(first, end, value);
}

} // namespace kp
