#pragma once

#include "data/expression.h"

#include <array>

namespace kp {

inline constexpr std::size_t blockLength = 512;
using Block = std::array<double, blockLength>;

/// Works out an expression for many elements at once, in doubles.
struct BlockEvaluator {
    std::size_t count = 0;
    std::function<void(std::size_t slot, Block& values)> variable;
    /// Gives the values of the elements at `index`; false if it cannot.
    std::function<bool(std::size_t buffer, const Expression& index, Block& values)> element;

    /// False if doubles may have lost something or hidden an error: the caller then uses evaluate().
    bool evaluate(const Expression& resolved, Block& values) const;
};

} // namespace kp
