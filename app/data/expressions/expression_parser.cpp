#include "base/failure.h"
#include "data/expressions/expression.h"

#include <array>

namespace kp {
namespace {

using Op = Expression::Op;

/// Both limits keep recursion over the tree well inside a thread's stack.
constexpr std::size_t maxLength = 2000;
constexpr int maxNesting = 100;

struct Operator {
    std::string_view text;
    Op op;
    int precedence;
};

// Longer spellings come before their prefixes.
constexpr std::array<Operator, 15> operators{{{"||", Op::Or, 1},
                                              {"&&", Op::And, 2},
                                              {"==", Op::Equal, 3},
                                              {"!=", Op::NotEqual, 3},
                                              {"<<", Op::ShiftLeft, 5},
                                              {">>", Op::ShiftRight, 5},
                                              {"<=", Op::LessEqual, 4},
                                              {">=", Op::GreaterEqual, 4},
                                              {"<", Op::Less, 4},
                                              {">", Op::Greater, 4},
                                              {"+", Op::Add, 6},
                                              {"-", Op::Subtract, 6},
                                              {"*", Op::Multiply, 7},
                                              {"/", Op::Divide, 7},
                                              {"%", Op::Remainder, 7}}};

template <class... Operands>
Expression node(Op op, Operands... operands) {
    Expression expression{.op = op};
    (expression.operands.push_back(std::move(operands)), ...);
    return expression;
}

class Parser {
public:
    explicit Parser(std::string_view text) : m_text(text), m_rest(trimmed(text)) {}

    Expression whole() {
        Expression expression = conditional();
        if (!m_rest.empty())
            unexpected("an operator");
        return expression;
    }

private:
    [[noreturn]] void unexpected(std::string_view wanted) const {
        if (m_rest.empty())
            refuse("{} ends where {} should follow.", inQuotes(m_text), wanted);
        const char* hint = m_rest.starts_with('^')   ? " For a power, write pow(a, b)."
                           : m_rest.starts_with(',') ? " Decimals take a point, not a comma."
                                                     : "";
        refuse("{} has {} where {} should be.{}", inQuotes(m_text), inQuotes(m_rest), wanted, hint);
    }

    std::string_view advance(std::size_t length) {
        const std::string_view taken = m_rest.substr(0, length);
        m_rest = trimmed(m_rest.substr(length));
        return taken;
    }

    bool accept(std::string_view token) { return m_rest.starts_with(token) && !advance(token.size()).empty(); }

    void expect(std::string_view token) {
        if (!accept(token))
            unexpected(inQuotes(token));
    }

    Expression conditional() {
        Expression condition = binary(1);
        if (!accept("?"))
            return condition;
        Expression chosen = conditional();
        expect(":");
        return node(Op::Select, std::move(condition), std::move(chosen), conditional());
    }

    Expression binary(int precedence) {
        Expression left = unary();
        while (true) {
            const auto* next = std::ranges::find_if(operators, [&](auto& o) { return m_rest.starts_with(o.text); });
            if (next == operators.end() || next->precedence < precedence)
                return left;
            advance(next->text.size());
            left = node(next->op, std::move(left), binary(next->precedence + 1));
        }
    }

    Expression unary() {
        if (++m_nesting > maxNesting)
            refuse("{} is nested more than {} deep.", inQuotes(m_text), maxNesting);
        Expression result = accept("-")   ? node(Op::Negate, unary())
                            : accept("!") ? node(Op::Not, unary())
                            : accept("+") ? unary()
                                          : primary();
        --m_nesting;
        return result;
    }

    Expression primary() {
        if (accept("(")) {
            Expression inner = conditional();
            expect(")");
            return inner;
        }
        if (!m_rest.empty() && (isDigit(m_rest.front()) || m_rest.front() == '.'))
            return literal();
        const auto length = std::ranges::find_if_not(m_rest, isWordCharacter) - m_rest.begin();
        if (length == 0)
            unexpected("a number or a name");
        Expression named{.op = Op::Name, .name = std::string(advance(length))};
        if (accept("(")) {
            named.op = Op::Call;
            do
                named.operands.push_back(conditional());
            while (accept(","));
            expect(")");
        }
        return named;
    }

    Expression literal() {
        const bool isHex = lowerCase(m_rest.substr(0, 2)) == "0x";
        std::size_t length = 1;
        for (; length < m_rest.size(); ++length) {
            const char c = m_rest[length];
            const bool signOfExponent = (c == '+' || c == '-') && (m_rest[length - 1] | 0x20) == (isHex ? 'p' : 'e');
            if (!isWordCharacter(c) && c != '.' && !signOfExponent)
                break;
        }
        const std::string_view word = advance(length);
        // Suffixes of C, as in 0.5f and 64u, come with numbers copied from a kernel.
        const std::size_t digits = word.find_last_not_of(isHex ? "uUlL" : "uUlLfF") + 1;
        const std::optional<Number> value = Number::parse(word.substr(0, digits));
        if (!value)
            refuse("{} is not a number.", inQuotes(word));
        return {.value = *value};
    }

    std::string_view m_text;
    std::string_view m_rest;
    int m_nesting = 0;
};

} // namespace

Expression parseExpression(std::string_view text) {
    if (trimmed(text).empty())
        refuse("A number or an expression is needed.");
    if (text.size() > maxLength)
        refuse("An expression may have {} characters at most.", maxLength);
    return Parser(replaced(replaced(text, "\u00A0", " "), "\u2212", "-")).whole(); // As pasted from a page or a paper.
}

} // namespace kp
