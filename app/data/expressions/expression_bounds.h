#pragma once

#include "data/expressions/expression.h"

namespace kp {

/// The least and the greatest that a value can be.
struct Bounds {
    Number low;
    Number high;

    static Bounds around(std::span<const Number> values);
    bool isZero() const { return !low.isTrue() && !high.isTrue(); }
    bool holdsZero() const { return low <= Number() && Number() <= high; }
};

/// What a resolved expression can come to while each variable keeps within its bounds; nothing if that is not known.
/// Fails where an operation on the bounds does.
std::optional<Bounds> boundsOf(const Expression& expression, std::span<const Bounds> variables);

} // namespace kp
