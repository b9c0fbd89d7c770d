#include "data/block_evaluator.h"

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

bool allExact(const Block& values, std::size_t count) {
    double unsafe = 0;
    for (std::size_t k = 0; k < count; ++k)
        unsafe = std::abs(values[k]) < exactLimit ? unsafe : 1;
    return unsafe == 0;
}

void applyUnary(Op op, Block& values, std::size_t count) {
    const auto each = [&](auto function) {
        for (std::size_t k = 0; k < count; ++k)
            values[k] = function(values[k]);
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

void applyBinary(Op op, Block& left, const Block& right, std::size_t count) {
    const auto each = [&](auto function) {
        for (std::size_t k = 0; k < count; ++k)
            left[k] = function(left[k], right[k]);
    };
    switch (op) {
    case Op::Add: return each(std::plus());
    case Op::Subtract: return each(std::minus());
    case Op::Multiply: return each(std::multiplies());
    case Op::Divide: return each(std::divides());
    case Op::Remainder: return each(remainder);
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
    if (resolved.op == Op::Literal) {
        std::fill_n(values.begin(), count, resolved.value.real());
        return std::abs(resolved.value.real()) < exactLimit;
    }
    if (resolved.op == Op::Variable) {
        variable(resolved.slot, values);
        return true;
    }
    if (!evaluate(operands[0], values))
        return false;
    if (resolved.op == Op::Element)
        return operands.size() == 1 && element(resolved.slot, values) && allExact(values, count);
    if (operands.size() == 1) {
        applyUnary(resolved.op, values, count);
        return allExact(values, count);
    }

    Block second;
    if (!evaluate(operands[1], second))
        return false;
    if (resolved.op != Op::Select) {
        applyBinary(resolved.op, values, second, count);
        return allExact(values, count);
    }
    Block third;
    if (!evaluate(operands[2], third))
        return false;
    for (std::size_t k = 0; k < count; ++k)
        values[k] = values[k] != 0 ? second[k] : third[k];
    return true;
}

} // namespace kp
