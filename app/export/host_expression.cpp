#include "export/host_expression.h"

#include "base/lists.h"

#include <cmath>

namespace kp {
namespace {

using Op = Expression::Op;
using Kind = HostExpression::Kind;

HostExpression one() {
    return HostExpression::literal(Number::whole(1));
}

bool isWhole(const HostExpression& expression) {
    return expression.kind == Kind::Integer || expression.kind == Kind::Truth;
}

/// Gives each node its kind. It refuses what has no translation.
class Translator {
public:
    /// `dividesWhole` takes it that divisions of integers and powers of two come out whole.
    Translator(const HostScope& scope, bool dividesWhole) : m_scope(scope), m_dividesWhole(dividesWhole) {}

    HostExpression as(Kind kind, HostExpression value) const {
        if (value.kind == kind)
            return value;
        if (kind == Kind::Truth)
            return HostExpression::of(Op::NotEqual, kind, {std::move(value), HostExpression::literal({})});
        if (value.kind == Kind::Unsigned && (kind == Kind::Integer || m_scope.readsDevice))
            refuse("A ulong can only be compared.");
        return HostExpression::of(Op::Call, kind, {std::move(value)});
    }

    HostExpression translate(const Expression& node) const {
        if (node.op == Op::Literal)
            return HostExpression::literal(node.value);
        if (node.op == Op::Variable)
            return m_scope.symbols.at(node.name);
        if (node.op == Op::Element)
            return element(node);
        if (node.op == Op::Floor || node.op == Op::Ceil)
            return rounded(node);
        const auto parts = mapped(node.operands, [&](const Expression& operand) { return translate(operand); });
        const Kind common = std::ranges::all_of(parts, isWhole) ? Kind::Integer : Kind::Real;
        switch (node.op) {
        case Op::Not:
        case Op::And:
        case Op::Or: return apply(node.op, Kind::Truth, parts);
        case Op::Select: {
            const Kind kind = isWhole(parts[1]) && isWhole(parts[2]) ? Kind::Integer : Kind::Real;
            return HostExpression::of(node.op, kind,
                                      {as(Kind::Truth, parts[0]), as(kind, parts[1]), as(kind, parts[2])});
        }
        case Op::Divide: return apply(node.op, m_dividesWhole ? common : Kind::Real, parts);
        case Op::Pow:
            if (m_dividesWhole && common == Kind::Integer && node.operands[0].isConstant() &&
                parts[0].value.real() == 2)
                return apply(Op::ShiftLeft, common, {one(), parts[1]});
            return apply(node.op, Kind::Real, parts);
        case Op::ShiftLeft:
        case Op::ShiftRight: return apply(node.op, Kind::Integer, parts);
        case Op::RoundUp: return apply(Op::Multiply, common, {quotient(Op::Ceil, parts[0], parts[1]), parts[1]});
        case Op::Sqrt:
        case Op::Exp:
        case Op::Log:
        case Op::Log2:
        case Op::Sin:
        case Op::Cos: return apply(node.op, Kind::Real, parts);
        default: break;
        }
        if (node.op < Op::Less || node.op > Op::NotEqual)
            return apply(node.op, common, parts);
        const bool isUnsigned =
            m_scope.readsDevice && common == Kind::Real &&
            std::ranges::all_of(parts, [](auto& part) { return part.kind != Kind::Real && part.isNonNegative; });
        HostExpression comparison = apply(node.op, isUnsigned ? Kind::Unsigned : common, parts);
        comparison.kind = Kind::Truth;
        return comparison;
    }

private:
    HostExpression apply(Op op, Kind kind, const std::vector<HostExpression>& parts) const {
        return HostExpression::of(op, kind, mapped(parts, [&](const HostExpression& part) { return as(kind, part); }));
    }

    /// a / b, rounded down or up.
    HostExpression quotient(Op rounding, const HostExpression& a, const HostExpression& b) const {
        if (!isWhole(a) || !isWhole(b) || !a.isNonNegative || !b.isNonNegative)
            return apply(rounding, Kind::Real, {apply(Op::Divide, Kind::Real, {a, b})});
        const HostExpression raised =
            b.op == Op::Literal ? apply(Op::Add, Kind::Integer, {a, HostExpression::literal(b.value - one().value)})
                                : apply(Op::Subtract, Kind::Integer, {apply(Op::Add, Kind::Integer, {a, b}), one()});
        HostExpression result = apply(Op::Divide, Kind::Integer, {rounding == Op::Ceil ? raised : a, b});
        result.isNonNegative = true;
        return result;
    }

    HostExpression rounded(const Expression& node) const {
        const Translator real(m_scope, false);
        const Expression& inner = node.operands[0];
        if (inner.op == Op::Divide)
            return quotient(node.op, real.translate(inner.operands[0]), real.translate(inner.operands[1]));
        const HostExpression value = real.translate(inner);
        return isWhole(value) ? value : apply(node.op, Kind::Real, {value});
    }

    HostExpression laneOf(const Expression& element, const Layout& layout) const {
        if (element.operands.size() > 1)
            return as(Kind::Integer, translate(element.operands[1]));
        return m_scope.readsDevice || layout.fields().size() == 1 ? HostExpression::literal({})
                                                                  : m_scope.symbols.at("lane");
    }

    HostExpression element(const Expression& node) const {
        const Layout layout(m_scope.buffers->at(node.slot).storage.type);
        const HostExpression lane = laneOf(node, layout);
        const bool isFixed = lane.op == Op::Literal || lane.op == Op::Name;
        if (isFixed ? lane.value.asCount() >= layout.fields().size()
                    : lane.isArray || layout.type().kind != Type::Kind::Vector)
            refuse("The lane must be known.");
        const Scalar scalar = layout.fields()[isFixed ? lane.value.asCount() : 0].scalar;
        const Kind wholeKind = scalar == Scalar::ULong && m_scope.readsDevice ? Kind::Unsigned : Kind::Integer;
        const Kind kind = isFloating(scalar) ? Kind::Real : wholeKind;
        HostExpression result =
            HostExpression::of(Op::Element, kind, {as(Kind::Integer, translate(node.operands[0])), lane});
        result.slot = node.slot;
        result.scalar = scalar;
        result.isNonNegative = !isSigned(scalar);
        return result;
    }

    const HostScope& m_scope;
    bool m_dividesWhole;
};

/// With its constants as variables, so that none is worked out.
Expression withNames(const std::string& text, const HostScope& scope) {
    Scope names;
    for (const auto& symbol : scope.symbols)
        names.variables.push_back(symbol.first);
    if (scope.buffers)
        names.buffers = namesOf(*scope.buffers);
    return compile(text, names);
}

} // namespace

Scalar scalarOf(Kind kind) {
    return kind == Kind::Real ? Scalar::Double : kind == Kind::Unsigned ? Scalar::ULong : Scalar::Long;
}

Kind kindOf(Scalar scalar) {
    return isFloating(scalar) ? Kind::Real : Kind::Integer;
}

HostExpression HostExpression::literal(const Number& value) {
    const std::optional<Wide> whole = value.asWhole();
    const bool isNegativeZero = !value.isExact() && value.real() == 0 && std::signbit(value.real());
    Kind kind = Kind::Real;
    if (whole && !isNegativeZero && *whole >= INT64_MIN && *whole <= UINT64_MAX)
        kind = *whole > INT64_MAX ? Kind::Unsigned : Kind::Integer;
    return {.kind = kind, .value = value, .isNonNegative = value.real() >= 0};
}

HostExpression HostExpression::variable(std::string name, std::size_t slot, bool isArray) {
    return {.op = Op::Variable, .name = std::move(name), .slot = slot, .isNonNegative = true, .isArray = isArray};
}

HostExpression HostExpression::of(Op op, Kind kind, std::vector<HostExpression> operands) {
    const bool keepsSign = !contains(std::array{Op::Negate, Op::Subtract, Op::Log, Op::Log2, Op::Sin, Op::Cos}, op);
    return {.op = op,
            .kind = kind,
            .isNonNegative = kind == Kind::Truth || op == Op::Abs ||
                             (keepsSign && std::ranges::all_of(operands, &HostExpression::isNonNegative)),
            .isArray = std::ranges::any_of(operands, &HostExpression::isArray),
            .operands = std::move(operands)};
}

std::vector<HostExpression> translationsOf(const std::string& text, const Expression& planned, const HostScope& scope,
                                           Kind kind) {
    std::vector<HostExpression> translations;
    for (const bool keepsNames : {true, false})
        for (const bool dividesWhole : {true, false}) {
            if (dividesWhole && kind != Kind::Integer)
                continue;
            try {
                const Translator translator(scope, dividesWhole);
                HostExpression value = translator.translate(keepsNames ? withNames(text, scope) : planned);
                // An assignment makes a real number of an integer by itself.
                const bool converts = kind == Kind::Truth || (kind == Kind::Integer && value.kind == Kind::Real);
                translations.push_back(converts ? translator.as(kind, std::move(value)) : std::move(value));
            } catch (const Failure&) {
                continue;
            }
        }
    return translations;
}

} // namespace kp
