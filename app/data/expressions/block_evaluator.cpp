#include "data/expressions/block_evaluator.h"

#include <cmath>

namespace kp {
namespace {

using Op = Expression::Op;

double remainder(double a, double b) {
    const auto wholeA = static_cast<std::int64_t>(a);
    const auto wholeB = static_cast<std::int64_t>(b);
    const bool whole = static_cast<double>(wholeA) == a && static_cast<double>(wholeB) == b && wholeB != 0;
    return whole ? static_cast<double>(wholeA % wholeB) : std::fmod(a, b);
}

bool applyUnary(Op op, Block& values, std::size_t count) {
    const auto each = [&](auto function) {
        return assignEach(values, count, [function, a = values.data()](std::size_t k) { return function(a[k]); });
    };
    switch (op) {
    case Op::Negate: return each([](double a) { return -a; });
    case Op::Not: return each([](double a) { return a == 0; });
    case Op::Abs: return each([](double a) { return std::abs(a); });
    case Op::Floor: return each([](double a) { return std::floor(a); });
    case Op::Ceil: return each([](double a) { return std::ceil(a); });
    case Op::Sqrt: return each([](double a) { return std::sqrt(a); });
    case Op::Log: return each([](double a) { return std::log(a); });
    case Op::Log2: return each([](double a) { return std::log2(a); });
    case Op::Sin: return each([](double a) { return std::sin(a); });
    case Op::Cos: return each([](double a) { return std::cos(a); });
    default: return each([](double a) { return std::exp(a); });
    }
}

bool applyBinary(Op op, Block& left, const Block& right, std::size_t count) {
    const auto each = [&](auto function) {
        return assignEach(
            left, count, [function, a = left.data(), b = right.data()](std::size_t k) { return function(a[k], b[k]); });
    };
    switch (op) {
    case Op::Add: return each(std::plus());
    case Op::Subtract: return each(std::minus());
    case Op::Multiply: return each(std::multiplies());
    case Op::Divide: return each(std::divides());
    case Op::Remainder: return each([](double a, double b) { return remainder(a, b); });
    case Op::ShiftLeft: return each([](double a, double b) { return a * std::exp2(b); });
    case Op::ShiftRight: return each([](double a, double b) { return std::floor(a / std::exp2(b)); });
    case Op::And: return each([](double a, double b) { return a != 0 && b != 0; });
    case Op::Or: return each([](double a, double b) { return a != 0 || b != 0; });
    case Op::Less: return each(std::less());
    case Op::LessEqual: return each(std::less_equal());
    case Op::Greater: return each(std::greater());
    case Op::GreaterEqual: return each(std::greater_equal());
    case Op::Equal: return each(std::equal_to());
    case Op::NotEqual: return each(std::not_equal_to());
    case Op::Min: return each([](double a, double b) { return b < a ? b : a; });
    case Op::Max: return each([](double a, double b) { return a < b ? b : a; });
    case Op::Pow: return each([](double a, double b) { return std::pow(a, b); });
    default: return each([](double a, double b) { return std::ceil(a / b) * b; });
    }
}

} // namespace

bool BlockEvaluator::evaluate(const Expression& resolved, Block& values) const {
    const std::vector<Expression>& operands = resolved.operands;
    if (resolved.op == Op::Literal)
        return assignEach(values, count, [value = resolved.value.real()](std::size_t) { return value; });
    if (resolved.op == Op::Variable) {
        variable(resolved.slot, values);
        return true;
    }
    if (resolved.op == Op::Element)
        return operands.size() == 1 && element(resolved.slot, operands[0], values);
    if (!evaluate(operands[0], values))
        return false;
    if (operands.size() == 1)
        return applyUnary(resolved.op, values, count);

    Block second;
    if (!evaluate(operands[1], second))
        return false;
    if (resolved.op != Op::Select)
        return applyBinary(resolved.op, values, second, count);
    Block third;
    if (!evaluate(operands[2], third))
        return false;
    return assignEach(values, count, [&](std::size_t k) { return values[k] != 0 ? second[k] : third[k]; });
}

} // namespace kp
