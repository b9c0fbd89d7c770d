#include "data/expressions/expression_bounds.h"

#include <array>
#include <cmath>

namespace kp {
namespace {

Bounds truthBounds(bool always, bool never) {
    return {Number::whole(always), Number::whole(!never)};
}

/// For an operation that only rises, or only falls, along each operand.
template <class Operation>
Bounds boundsAtCorners(const Bounds& a, const Bounds& b, Operation operation) {
    return Bounds::around(std::array{operation(a.low, b.low), operation(a.low, b.high), operation(a.high, b.low),
                                     operation(a.high, b.high)});
}

std::optional<Bounds> unaryBounds(Expression::Op op, const Bounds& a) {
    using enum Expression::Op;
    switch (op) {
    case Negate: return Bounds{-a.high, -a.low};
    case Not: return truthBounds(a.isZero(), !a.holdsZero());
    case Floor: return Bounds{a.low.floor(), a.high.floor()};
    case Ceil: return Bounds{a.low.ceil(), a.high.ceil()};
    case Abs: return Bounds{std::max({Number(), a.low, -a.high}), std::max(-a.low, a.high)};
    default: return std::nullopt;
    }
}

std::optional<Bounds> binaryBounds(Expression::Op op, const Bounds& a, const Bounds& b) {
    using enum Expression::Op;
    const bool areApart = a.high < b.low || b.high < a.low;
    const bool areOne = a.high <= b.low && b.high <= a.low;
    switch (op) {
    case Add: return Bounds{a.low + b.low, a.high + b.high};
    case Subtract: return Bounds{a.low - b.high, a.high - b.low};
    case Multiply: return boundsAtCorners(a, b, std::multiplies());
    case Divide: return b.holdsZero() ? std::nullopt : std::optional(boundsAtCorners(a, b, std::divides()));
    case Min: return Bounds{std::min(a.low, b.low), std::min(a.high, b.high)};
    case Max: return Bounds{std::max(a.low, b.low), std::max(a.high, b.high)};
    case Less: return truthBounds(a.high < b.low, a.low >= b.high);
    case LessEqual: return truthBounds(a.high <= b.low, a.low > b.high);
    case Greater: return binaryBounds(Less, b, a);
    case GreaterEqual: return binaryBounds(LessEqual, b, a);
    case Equal: return truthBounds(areOne, areApart);
    case NotEqual: return truthBounds(areApart, areOne);
    case And: return truthBounds(!a.holdsZero() && !b.holdsZero(), a.isZero() || b.isZero());
    case Or: return truthBounds(!a.holdsZero() || !b.holdsZero(), a.isZero() && b.isZero());
    default: return std::nullopt;
    }
}

} // namespace

Bounds Bounds::around(std::span<const Number> values) {
    const auto [low, high] = std::minmax_element(values.begin(), values.end());
    return {*low, *high};
}

std::optional<Bounds> boundsOf(const Expression& expression, std::span<const Bounds> variables) {
    if (expression.op == Expression::Op::Variable)
        return variables[expression.slot];
    if (expression.isConstant() && std::isfinite(expression.value.real()))
        return Bounds{expression.value, expression.value};
    const std::vector<Expression>& operands = expression.operands;
    if (operands.empty() || operands.size() > 2)
        return std::nullopt;
    const std::optional<Bounds> first = boundsOf(operands[0], variables);
    if (!first || operands.size() == 1)
        return first ? unaryBounds(expression.op, *first) : std::nullopt;
    const std::optional<Bounds> second = boundsOf(operands[1], variables);
    return second ? binaryBounds(expression.op, *first, *second) : std::nullopt;
}

} // namespace kp
