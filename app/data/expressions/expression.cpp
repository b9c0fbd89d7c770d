#include "data/expressions/expression.h"

#include "base/failure.h"
#include "base/lists.h"

#include <array>
#include <cmath>
#include <numbers>

namespace kp {
namespace {

using Op = Expression::Op;

struct Function {
    std::string_view name;
    Op op;
    std::size_t operands;
};

constexpr std::array<Function, 13> functions{{{"min", Op::Min, 2},
                                              {"max", Op::Max, 2},
                                              {"abs", Op::Abs, 1},
                                              {"floor", Op::Floor, 1},
                                              {"ceil", Op::Ceil, 1},
                                              {"sqrt", Op::Sqrt, 1},
                                              {"pow", Op::Pow, 2},
                                              {"exp", Op::Exp, 1},
                                              {"log", Op::Log, 1},
                                              {"log2", Op::Log2, 1},
                                              {"sin", Op::Sin, 1},
                                              {"cos", Op::Cos, 1},
                                              {"roundup", Op::RoundUp, 2}}};

/// The last match, so that an inner loop's counter hides an outer one.
std::optional<std::size_t> slotOf(const Strings& names, const std::string& name) {
    const auto found = std::find(names.rbegin(), names.rend(), name);
    return found == names.rend() ? std::nullopt : std::optional<std::size_t>(names.rend() - found - 1);
}

Expression resolveName(const std::string& name, const Scope& scope) {
    if (const auto slot = slotOf(scope.variables, name))
        return {.op = Op::Variable, .name = name, .slot = *slot};
    if (const auto constant = scope.constants.find(name); constant != scope.constants.end())
        return {.value = constant->second};
    if (name == "pi")
        return {.value = Number::inexact(std::numbers::pi)};
    if (const auto special = Number::parse(name))
        return {.value = *special};
    if (contains(scope.buffers, name))
        refuse("'{0}' is a buffer; write {0}(i) for one of its elements.", name);
    Strings known = scope.variables;
    for (const auto& constant : scope.constants)
        known.push_back(constant.first);
    refuse("{} is not a constant, a numeric define or a counter.{}", inQuotes(name), suggestion(name, known));
}

void resolveCall(Expression& call, const Scope& scope) {
    if (const auto slot = slotOf(scope.buffers, call.name)) {
        if (call.operands.size() > 2)
            refuse("{}() takes an element's index, and optionally a lane.", call.name);
        call.op = Op::Element;
        call.slot = *slot;
        return;
    }
    const Function* function = findNamed(functions, call.name);
    if (!function) {
        Strings known = namesOf(functions);
        append(known, scope.buffers);
        refuse("{} is not a function{}.{}", inQuotes(call.name),
               scope.buffers.empty() ? ", and buffers can be read only in expect and until" : " or a buffer",
               suggestion(call.name, known));
    }
    call.op = function->op;
    // min(a, b, c) is min(a, min(b, c)).
    if ((call.op == Op::Min || call.op == Op::Max) && call.operands.size() > 2) {
        Expression rest{
            .op = Op::Call, .name = call.name, .operands = {call.operands.begin() + 1, call.operands.end()}};
        call.operands.resize(1);
        call.operands.push_back(std::move(rest));
    }
    if (call.operands.size() != function->operands)
        refuse("{}() takes {}.", call.name, counted(function->operands, "argument"));
}

Number truth(bool holds) {
    return Number::whole(holds);
}

Number applyUnary(Op op, const Number& a) {
    switch (op) {
    case Op::Negate: return -a;
    case Op::Not: return truth(!a.isTrue());
    case Op::Abs: return std::signbit(a.real()) ? -a : a;
    case Op::Floor: return a.floor();
    case Op::Ceil: return a.ceil();
    case Op::Sqrt: return Number::inexact(std::sqrt(a.real()));
    case Op::Log: return Number::inexact(std::log(a.real()));
    case Op::Log2: return Number::inexact(std::log2(a.real()));
    case Op::Sin: return Number::inexact(std::sin(a.real()));
    case Op::Cos: return Number::inexact(std::cos(a.real()));
    default: break;
    }
    const double power = std::exp(a.real());
    if (std::isinf(power) && std::isfinite(a.real()))
        refuse("exp({}) is too large for a double.", a.text());
    return Number::inexact(power);
}

Number applyBinary(Op op, const Number& a, const Number& b) {
    switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return a / b;
    case Op::Remainder: return a % b;
    case Op::ShiftLeft: return a * Number::whole(2).pow(b);
    case Op::ShiftRight: return (a / Number::whole(2).pow(b)).floor();
    case Op::Less: return truth(a < b);
    case Op::LessEqual: return truth(a <= b);
    case Op::Greater: return truth(a > b);
    case Op::GreaterEqual: return truth(a >= b);
    case Op::Equal: return truth(std::is_eq(a <=> b));
    case Op::NotEqual: return truth(!std::is_eq(a <=> b));
    case Op::Min: return b < a ? b : a;
    case Op::Max: return a < b ? b : a;
    case Op::Pow: return a.pow(b);
    default: return (a / b).ceil() * b;
    }
}

} // namespace

Expression resolve(Expression expression, const Scope& scope) {
    if (expression.op == Op::Name)
        return resolveName(expression.name, scope);
    if (expression.op == Op::Call)
        resolveCall(expression, scope);
    for (Expression& operand : expression.operands)
        operand = resolve(std::move(operand), scope);
    if (expression.op == Op::Element || !std::ranges::all_of(expression.operands, &Expression::isConstant))
        return expression;
    try {
        return {.value = evaluate(expression)};
    } catch (const Failure&) {
        return expression; // It may stand in a branch that is never taken.
    }
}

Number evaluate(const Expression& resolved, const Bindings& bindings) {
    const auto operand = [&](std::size_t index) { return evaluate(resolved.operands[index], bindings); };
    switch (resolved.op) {
    case Op::Literal: return resolved.value;
    case Op::Variable: return bindings.variables[resolved.slot];
    case Op::Element:
        return bindings.element(resolved.slot, operand(0),
                                resolved.operands.size() > 1 ? std::optional(operand(1)) : std::nullopt);
    case Op::Select: return operand(operand(0).isTrue() ? 1 : 2);
    case Op::And: return truth(operand(0).isTrue() && operand(1).isTrue());
    case Op::Or: return truth(operand(0).isTrue() || operand(1).isTrue());
    default:
        return resolved.operands.size() == 1 ? applyUnary(resolved.op, operand(0))
                                             : applyBinary(resolved.op, operand(0), operand(1));
    }
}

void forEachNode(const Expression& expression, const std::function<void(const Expression&)>& visit) {
    visit(expression);
    for (const Expression& operand : expression.operands)
        forEachNode(operand, visit);
}

} // namespace kp
