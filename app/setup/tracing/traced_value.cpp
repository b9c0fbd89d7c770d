#include "setup/tracing/traced_value.h"

#include "base/lists.h"

namespace kp {
namespace {

using Op = Sketch::Op;

constexpr double mostParts = 1024;

double bitwise(Op op, double a, double b) {
    if (!(std::abs(a) < 0x1p62 && std::abs(b) < 0x1p62))
        return NAN;
    const auto x = static_cast<std::int64_t>(a);
    const auto y = static_cast<std::int64_t>(b);
    switch (op) {
    case Op::BitAnd: return static_cast<double>(x & y);
    case Op::BitOr: return static_cast<double>(x | y);
    default: return static_cast<double>(x ^ y);
    }
}

double arithmetic(Op op, double a, double b) {
    if (std::isnan(a) || std::isnan(b))
        return NAN;
    switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return b == 0 ? NAN : a / b;
    case Op::Remainder: return std::fmod(a, b);
    case Op::Power: return std::pow(a, b);
    case Op::ShiftLeft: return a * std::exp2(b);
    case Op::ShiftRight: return std::floor(a / std::exp2(b));
    case Op::Less: return a < b;
    case Op::LessEqual: return a <= b;
    case Op::Equal: return a == b;
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    default: return bitwise(op, a, b);
    }
}

/// Sums and products stay as they are, so that an index below the start shows as one.
double asOperandOf(const Sketch& node, double number) {
    if (node.value == 0 || node.op <= Op::Multiply || (number >= 0 && number < 0x1p32))
        return number;
    const double range = std::exp2(node.value);
    return number - range * std::floor(number / range);
}

} // namespace

TracedValue TracedValue::part(std::size_t index) const {
    if (index < partCount())
        return (*parts)[index];
    TracedValue rest = *this;
    rest.parts = nullptr;
    return rest;
}

TracedValue derived(const TracedValue& a, const TracedValue& b, double number) {
    return {.number = number,
            .sources = a.sources | b.sources,
            .strides = a.strides | b.strides,
            .axes = static_cast<std::uint8_t>(a.axes | b.axes),
            .followsLocalId = a.followsLocalId || b.followsLocalId,
            .followsLaunchSize = a.followsLaunchSize || b.followsLaunchSize,
            .fromData = a.fromData || b.fromData};
}

TracedValue composed(std::vector<TracedValue> parts, TracedValue rest) {
    rest.parts = std::make_shared<const std::vector<TracedValue>>(std::move(parts));
    return rest;
}

TracedValue partAt(const TracedValue& whole, const TracedValue& index) {
    if (!(index.number >= 0 && index.number < mostParts))
        return whole.parts ? TracedValue() : whole;
    TracedValue part = whole.part(static_cast<std::size_t>(index.number));
    part.fromData |= index.fromData;
    return part;
}

TracedValue withPart(const TracedValue& whole, const TracedValue& index, TracedValue part) {
    if (!(index.number >= 0 && index.number < mostParts))
        return {};
    const auto position = static_cast<std::size_t>(index.number);
    const TracedValue rest = whole.part(whole.partCount());
    std::vector<TracedValue> parts = whole.parts ? *whole.parts : std::vector<TracedValue>();
    parts.resize(std::max(parts.size(), position + 1), rest);
    parts[position] = std::move(part);
    return composed(std::move(parts), rest);
}

TracedValue unaryResult(Op op, TracedValue value) {
    if (value.parts)
        value = composed(mapped(*value.parts, [op](const TracedValue& lane) { return unaryResult(op, lane); }), value);
    switch (op) {
    case Op::Truncate: value.number = std::trunc(value.number); break;
    case Op::Floor: value.number = std::floor(value.number); break;
    case Op::Log2: value.number = std::log2(value.number); break;
    default: value.number = arithmetic(Op::Equal, value.number, 0);
    }
    return value;
}

TracedValue binaryResult(const Sketch& node, const TracedValue& a, const TracedValue& b, bool greatest) {
    const Op op = node.op;
    TracedValue result = derived(a, b, arithmetic(op, asOperandOf(node, a.number), asOperandOf(node, b.number)));
    if (op == Op::Multiply && a.isUniform() != b.isUniform())
        result.strides |= a.isUniform() ? a.sources : b.sources;
    if (op == Op::Multiply && a.isUniform() && b.isUniform())
        result.strides |= result.sources;
    if (op == Op::Divide && a.axes != 0)
        result.form = TracedValue::Form::Quotient;

    // A few work-items do not show the range of a hash.
    const auto isSettled = [&](const TracedValue& value) {
        const bool isHash = (op == Op::Remainder || op == Op::BitAnd) && std::abs(value.number) > 0x1p20;
        return value.isUniform() || (value.isCertain() && !isHash);
    };
    const bool confines = (op == Op::Remainder && isSettled(b)) || op == Op::BitAnd ||
                          (std::isnan(result.number) && (op == Op::Min || op == Op::Max));
    const double limit = isSettled(b) ? b.number : a.number;
    if (!confines || isSettled(a) == isSettled(b) || limit < 0)
        return result;
    result.fromData = true;
    if (op == Op::Max)
        result.number = greatest ? NAN : limit;
    else if (a.form == TracedValue::Form::Loaded && a.number >= 0 && isSettled(b)) // Small data stays small.
        result.number = std::min(a.number, limit - (op == Op::Remainder));
    else
        result.number = greatest ? limit - (op == Op::Remainder) : 0;
    return result;
}

} // namespace kp
