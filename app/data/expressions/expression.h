#pragma once

#include "base/text.h"
#include "data/number.h"

#include <functional>
#include <map>
#include <span>

namespace kp {

/// The syntax tree of a setup's expression.
struct Expression {
    enum class Op {
        Literal,
        Name,
        Call, // as parsed
        Variable,
        Element, // what resolve() makes of names and calls
        Negate,
        Not,
        Select,
        And,
        Or,
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
        ShiftLeft,
        ShiftRight,
        Less,
        LessEqual,
        Greater,
        GreaterEqual,
        Equal,
        NotEqual,
        Min,
        Max,
        Abs,
        Floor,
        Ceil,
        Sqrt,
        Pow,
        Exp,
        Log,
        Log2,
        Sin,
        Cos,
        RoundUp,
    };

    Op op = Op::Literal;
    Number value;
    std::string name;
    std::size_t slot = 0; ///< Which of the scope's variables or buffers.
    std::vector<Expression> operands;

    bool isConstant() const { return op == Op::Literal; }
    bool operator==(const Expression&) const = default;
};

/// The names that an expression may use. Variables hide constants.
struct Scope {
    std::map<std::string, Number, std::less<>> constants;
    Strings variables;
    Strings buffers;
};

/// The present values behind a scope's variables and buffers.
struct Bindings {
    std::span<const Number> variables;
    /// Gives one field of one element. Without a lane, the reader chooses.
    std::function<Number(std::size_t buffer, const Number& index, const std::optional<Number>& lane)> element;
};

Expression parseExpression(std::string_view text);
/// Ties names to the scope, refusing unknown ones, and works out what is constant.
Expression resolve(Expression expression, const Scope& scope);
Number evaluate(const Expression& resolved, const Bindings& bindings = {});

inline Expression compile(std::string_view text, const Scope& scope) {
    return resolve(parseExpression(text), scope);
}

inline Number evaluate(std::string_view text, const Scope& scope) {
    return evaluate(compile(text, scope));
}

/// Calls `visit` on every node, parents first.
void forEachNode(const Expression& expression, const std::function<void(const Expression&)>& visit);

} // namespace kp
