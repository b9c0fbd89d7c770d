#include "base/lists.h"
#include "export/host_expression.h"
#include "export/host_numbers.h"

namespace kp {
namespace {

using Op = Expression::Op;
using Kind = HostExpression::Kind;

/// How tightly code binds.
enum Level { Choice, Either, Both, Comparison, Shift, Sum, Product, Prefix, Atom };

struct Code {
    std::string text;
    Level level = Atom;

    std::string at(Level needed) const { return level >= needed ? text : "(" + text + ")"; }
};

struct Infix {
    Op op;
    const char* sign;
    Level level;
    Level left; ///< Stricter than the grammar where compilers warn or readers stumble.
    Level right;
};

constexpr std::array<Infix, 15> infixes{{{Op::Add, "+", Sum, Sum, Product},
                                         {Op::Subtract, "-", Sum, Sum, Product},
                                         {Op::Multiply, "*", Product, Product, Prefix},
                                         {Op::Divide, "/", Product, Product, Prefix},
                                         {Op::Remainder, "%", Product, Product, Prefix},
                                         {Op::ShiftLeft, "<<", Shift, Prefix, Prefix},
                                         {Op::ShiftRight, ">>", Shift, Prefix, Prefix},
                                         {Op::Less, "<", Comparison, Sum, Sum},
                                         {Op::LessEqual, "<=", Comparison, Sum, Sum},
                                         {Op::Greater, ">", Comparison, Sum, Sum},
                                         {Op::GreaterEqual, ">=", Comparison, Sum, Sum},
                                         {Op::Equal, "==", Comparison, Sum, Sum},
                                         {Op::NotEqual, "!=", Comparison, Sum, Sum},
                                         {Op::And, "&&", Both, Comparison, Comparison},
                                         {Op::Or, "||", Either, Comparison, Comparison}}};

struct Call {
    Op op;
    const char* ofIntegers; ///< In C; so is the next.
    const char* ofReals;
    const char* ofNumbers; ///< In Python; so is the next.
    const char* ofArrays;
};

constexpr std::array<Call, 13> calls{{{Op::Min, "min_integer", "min_real", "min", "np.minimum"},
                                      {Op::Max, "max_integer", "max_real", "max", "np.maximum"},
                                      {Op::Abs, "llabs", "fabs", "abs", "abs"},
                                      {Op::Remainder, "", "fmod", "np.fmod", "np.fmod"},
                                      {Op::Floor, "", "floor", "np.floor", "np.floor"},
                                      {Op::Ceil, "", "ceil", "np.ceil", "np.ceil"},
                                      {Op::Sqrt, "", "sqrt", "np.sqrt", "np.sqrt"},
                                      {Op::Pow, "", "pow", "np.float_power", "np.float_power"},
                                      {Op::Exp, "", "exp", "np.exp", "np.exp"},
                                      {Op::Log, "", "log", "np.log", "np.log"},
                                      {Op::Log2, "", "log2", "np.log2", "np.log2"},
                                      {Op::Sin, "", "sin", "np.sin", "np.sin"},
                                      {Op::Cos, "", "cos", "np.cos", "np.cos"}}};

/// Whether C would compute it in 32 bits.
bool isNarrow(const HostExpression& node) {
    const std::vector<HostExpression>& parts = node.operands;
    return node.kind == Kind::Integer &&
           (node.op == Op::Literal || (node.op == Op::Select && isNarrow(parts[1]) && isNarrow(parts[2])) ||
            (node.op == Op::Negate && isNarrow(parts[0])));
}

bool isWidened(const HostExpression& node) {
    return node.op == Op::Call && node.kind == Kind::Real;
}

class Writer {
public:
    Writer(const HostDialect& dialect, const ElementWriter& element)
        : m_dialect(dialect), m_element(element), m_isPython(dialect.isPython()) {}

    Code write(const HostExpression& node) {
        switch (node.op) {
        case Op::Literal: {
            const std::string text = hostLiteral(m_dialect.language, scalarOf(node.kind), node.value);
            return {text, text.starts_with('-') ? Prefix : Atom};
        }
        case Op::Name:
        case Op::Variable: return {node.name};
        case Op::Element: return element(node);
        case Op::Call: return conversion(node);
        case Op::Negate: return {"-" + write(node.operands[0]).at(Atom), Prefix};
        case Op::Select: return choice(node);
        case Op::Not: return negation(node);
        default: break;
        }
        // Python's % takes the sign of the divisor, and C's takes no real numbers.
        const bool isPlain = m_isPython ? node.isNonNegative : node.kind == Kind::Integer;
        const auto* infix = std::ranges::find(infixes, node.op, &Infix::op);
        return infix != infixes.end() && (node.op != Op::Remainder || isPlain) ? operation(node, *infix) : call(node);
    }

private:
    Code cast(Kind kind, const Code& value, bool isArray) const {
        const std::string type =
            m_isPython && !isArray && kind != Kind::Real ? "int" : hostScalar(m_dialect.language, scalarOf(kind));
        const bool isPrefix = m_dialect.language == HostLanguage::C;
        return {phrase(m_dialect.cast, {type, value.at(isPrefix ? Prefix : Choice)}), isPrefix ? Prefix : Atom};
    }

    /// Computed only if a condition holds, except by NumPy.
    Code branch(const HostExpression& node, bool isArray) {
        const bool before = std::exchange(m_isInBranch, m_isInBranch || isArray);
        Code code = write(node);
        m_isInBranch = before;
        return code;
    }

    Code element(const HostExpression& node) {
        const Code number{
            m_element(node, write(node.operands[0]).text, write(node.operands[1]).text, m_isInBranch && m_isPython)};
        if (node.scalar == Scalar::Half && !m_isPython)
            return cast(Kind::Real, {"cl_half_to_float(" + number.text + ")"}, false);
        return node.scalar == scalarOf(node.kind) && (!m_isPython || node.isArray)
                   ? number
                   : cast(node.kind, number, node.isArray);
    }

    Code negation(const HostExpression& node) {
        const Code operand = write(node.operands[0]);
        if (!m_isPython)
            return {"!" + operand.at(Atom), Prefix};
        return node.isArray ? Code{"np.logical_not(" + operand.text + ")"}
                            : Code{"not " + operand.at(Atom), Comparison};
    }

    Code conversion(const HostExpression& node) {
        const HostExpression& from = node.operands[0];
        Code value = write(from);
        const char* pythonRounding = node.isArray ? "np.int64(np.rint($1))" : "round($1)";
        if (from.kind == Kind::Real)
            return {phrase(m_isPython ? pythonRounding : "llround($1)", {value.text})};
        if (from.kind == Kind::Integer && (node.kind == Kind::Real || from.op == Op::Literal))
            return value;
        return cast(node.kind, value, node.isArray);
    }

    Code choice(const HostExpression& node) {
        const bool isArray = m_isPython && node.operands[0].isArray;
        const Code condition = write(node.operands[0]);
        const Code yes = branch(node.operands[1], isArray);
        const Code no = branch(node.operands[2], isArray);
        if (isArray)
            return {fmt::format("np.where({}, {}, {})", condition.text, yes.text, no.text)};
        return {
            phrase(m_isPython ? "$2 if $1 else $3" : "$1 ? $2 : $3", {condition.at(Either), yes.at(Either), no.text}),
            Choice};
    }

    Code operation(const HostExpression& node, Infix infix) {
        const HostExpression& a = node.operands[0];
        const HostExpression& b = node.operands[1];
        const bool isLogic = node.op == Op::And || node.op == Op::Or;
        Code left = write(a);
        const Code right = branch(b, isLogic && node.isArray);
        if (m_isPython && isLogic) {
            infix.sign = node.op == Op::And ? (node.isArray ? "&" : "and") : (node.isArray ? "|" : "or");
            infix.left = infix.right = node.isArray ? Prefix : Comparison;
        } else if (m_isPython) {
            infix.sign = node.op == Op::Divide && node.kind == Kind::Integer ? "//" : infix.sign;
        } else if (isWidened(a) && isWidened(b) && node.kind == Kind::Real) {
            left = cast(Kind::Real, left, false);
        } else if (node.kind == Kind::Integer && isNarrow(a) && (infix.level == Shift || isNarrow(b))) {
            left = a.op == Op::Literal && a.isNonNegative ? Code{"INT64_C(" + left.text + ")"}
                                                          : cast(Kind::Integer, left, false);
        }
        return {fmt::format("{} {} {}",
                            isLogic && a.op == node.op && a.isArray == node.isArray ? left.text : left.at(infix.left),
                            infix.sign, right.at(infix.right)),
                infix.level};
    }

    Code call(const HostExpression& node) {
        const Call& names = *std::ranges::find(calls, node.op, &Call::op);
        const char* inPython = node.isArray ? names.ofArrays : names.ofNumbers;
        const char* inC = node.kind == Kind::Real ? names.ofReals : names.ofIntegers;
        const char* name = m_isPython ? inPython : inC;
        return {fmt::format("{}({})", name,
                            join(mapped(node.operands, [&](auto& operand) { return write(operand).text; }), ", "))};
    }

    const HostDialect& m_dialect;
    const ElementWriter& m_element;
    bool m_isPython;
    bool m_isInBranch = false;
};

} // namespace

std::string codeOf(const HostExpression& expression, const HostDialect& dialect, const ElementWriter& element) {
    return Writer(dialect, element).write(expression).text;
}

std::string factorOf(const HostExpression& expression, const HostDialect& dialect) {
    return Writer(dialect, {}).write(expression).at(Product);
}

std::string codeAs(Scalar scalar, const HostExpression& expression, const HostDialect& dialect,
                   const ElementWriter& element) {
    if (expression.op == Op::Literal)
        return hostLiteral(dialect.language, scalar, expression.value);
    const std::string code = codeOf(expression, dialect, element);
    return scalar == Scalar::Half && !dialect.isPython() ? "to_half(" + code + ")" : code;
}

} // namespace kp
