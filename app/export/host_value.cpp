#include "export/host_expression.h"

#include <cmath>

namespace kp {
namespace {

using Op = Expression::Op;
using Kind = HostExpression::Kind;

template <class T>
bool holds(Op comparison, T a, T b) {
    switch (comparison) {
    case Op::Less: return a < b;
    case Op::LessEqual: return a <= b;
    case Op::Greater: return a > b;
    case Op::GreaterEqual: return a >= b;
    case Op::Equal: return a == b;
    default: return a != b;
    }
}

class Simulator {
public:
    explicit Simulator(const HostBindings& bindings) : m_bindings(bindings) {}

    HostValue valueOf(const HostExpression& node) {
        switch (node.op) {
        case Op::Literal:
        case Op::Name: return {node.kind == Kind::Real ? 0 : *node.value.asWhole(), node.value.real()};
        case Op::Variable: return integer(m_bindings.variables[node.slot]);
        default: break;
        }
        const HostValue a = valueOf(node.operands[0]);
        switch (node.op) {
        case Op::Select: return valueOf(node.operands[a.whole != 0 ? 1 : 2]);
        case Op::And: return a.whole != 0 ? valueOf(node.operands[1]) : a;
        case Op::Or: return a.whole != 0 ? a : valueOf(node.operands[1]);
        case Op::Not: return integer(a.whole == 0);
        case Op::Call: return node.kind == Kind::Real || node.operands[0].kind != Kind::Real ? a : nearest(a.real);
        default: break;
        }
        const HostValue b = node.operands.size() > 1 ? valueOf(node.operands[1]) : HostValue();
        if (node.op == Op::Element)
            return element(node, a, b);
        if (node.kind == Kind::Truth)
            return integer(node.operands[0].kind == Kind::Real ? holds(node.op, a.real, b.real)
                                                               : holds(node.op, a.whole, b.whole));
        return node.kind == Kind::Real ? HostValue{0, real(node.op, a.real, b.real)}
                                       : integer(whole(node.op, a.whole, b.whole));
    }

    bool isSound = true;

private:
    bool require(bool condition) {
        isSound &= condition;
        return condition;
    }

    HostValue integer(Wide value) {
        const auto narrow = static_cast<std::int64_t>(value);
        require(narrow == value);
        return {narrow, static_cast<double>(narrow)};
    }

    HostValue nearest(double value) {
        const double whole = std::round(value);
        return integer(require(std::abs(value - whole) < 1e-6 && std::abs(whole) < 0x1p63) ? std::llround(whole) : 0);
    }

    HostValue element(const HostExpression& node, const HostValue& index, const HostValue& lane) {
        const std::byte* place =
            m_bindings.number(node.slot, static_cast<std::int64_t>(index.whole), static_cast<std::int64_t>(lane.whole));
        if (!require(place != nullptr))
            return {};
        return visitScalar(node.scalar, [&]<class T>(T) {
            if constexpr (std::is_integral_v<T>)
                return integer(loadAs<T>(place));
            else
                return HostValue{0, static_cast<double>(loadAs<T>(place))};
        });
    }

    Wide whole(Op op, Wide a, Wide b) {
        switch (op) {
        case Op::Negate: return -a;
        case Op::Abs: return a < 0 ? -a : a;
        case Op::Add: return a + b;
        case Op::Subtract: return a - b;
        case Op::Multiply: return a * b;
        // Python rounds a quotient down, and C towards zero.
        case Op::Divide: return require(b != 0 && ((a >= 0 && b > 0) || a % b == 0)) ? a / b : 0;
        case Op::Remainder: return require(b != 0) ? a % b : 0;
        case Op::ShiftLeft: return require(a >= 0 && b >= 0 && b < 63) ? a << b : 0;
        case Op::ShiftRight: return require(b >= 0 && b < 64) ? a >> b : 0;
        case Op::Min: return std::min(a, b);
        default: return std::max(a, b);
        }
    }

    double real(Op op, double a, double b) {
        switch (op) {
        case Op::Negate: return -a;
        case Op::Abs: return std::abs(a);
        case Op::Add: return a + b;
        case Op::Subtract: return a - b;
        case Op::Multiply: return a * b;
        case Op::Divide: return a / b;
        case Op::Remainder: return std::fmod(a, b);
        case Op::Floor: return std::floor(a);
        case Op::Ceil: return std::ceil(a);
        case Op::Sqrt: return std::sqrt(a);
        case Op::Pow: return std::pow(a, b);
        case Op::Exp: return std::exp(a);
        case Op::Log: return std::log(a);
        case Op::Log2: return std::log2(a);
        case Op::Sin: return std::sin(a);
        case Op::Cos: return std::cos(a);
        default: break;
        }
        require(!std::isunordered(a, b)); // NumPy's minimum and maximum pass a NaN on from either side.
        return op == Op::Min ? std::min(a, b) : std::max(a, b);
    }

    const HostBindings& m_bindings;
};

} // namespace

std::optional<HostValue> hostValueOf(const HostExpression& expression, const HostBindings& bindings) {
    Simulator simulator(bindings);
    const HostValue value = simulator.valueOf(expression);
    return simulator.isSound ? std::optional(value) : std::nullopt;
}

} // namespace kp
