#pragma once

#include "data/expressions/expression.h"
#include "data/vectorised.h"

#include <array>
#include <bit>

namespace kp {

inline constexpr std::size_t blockLength = 512;
/// Aligned, so that no vector straddles two cache lines.
struct alignas(64) Block : std::array<double, blockLength> {};

/// Sets each value to `function(its position)`. False if one is too large to be exact, or is not a number.
template <class Function>
bool assignEach(Block& values, std::size_t count, Function function) {
    return vectorised([count, function, to = values.data()] {
        // Doubles order as their bits do, so adding this to a magnitude carries into the sign from the limit on.
        constexpr std::uint64_t sign = std::uint64_t{1} << 63;
        constexpr std::uint64_t headroom = sign - std::bit_cast<std::uint64_t>(exactLimit);
        std::uint64_t carries = 0;
        for (std::size_t k = 0; k < count; ++k) {
            const double value = function(k);
            to[k] = value;
            carries |= (std::bit_cast<std::uint64_t>(value) & ~sign) + headroom;
        }
        return carries < sign;
    });
}

/// Works out an expression for many elements at once, in doubles.
struct BlockEvaluator {
    std::size_t count = 0;
    std::function<void(std::size_t slot, Block& values)> variable;
    /// Gives the values of the elements at `index`; false if it cannot, or if doubles lose some.
    std::function<bool(std::size_t buffer, const Expression& index, Block& values)> element;

    /// False if doubles may have lost something or hidden an error: the caller then uses evaluate().
    bool evaluate(const Expression& resolved, Block& values) const;
};

} // namespace kp
