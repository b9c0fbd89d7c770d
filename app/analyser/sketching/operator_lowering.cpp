#include "analyser/sketching/lowering.h"

namespace kp {
namespace {

using Op = Sketch::Op;

Sketch logical(Sketch condition, Sketch then, Sketch otherwise) {
    Sketch node = applied(Op::If, std::move(condition), std::move(then), std::move(otherwise));
    node.value = static_cast<int>(Sketch::Guard::Inherits);
    return node;
}

Sketch operation(std::string_view op, CXType type, Sketch left, Sketch right, CXType leftType) {
    static const std::map<std::string_view, Op> plain{
        {"+", Op::Add},        {"-", Op::Subtract},    {"*", Op::Multiply}, {"/", Op::Divide},   {"%", Op::Remainder},
        {"<<", Op::ShiftLeft}, {">>", Op::ShiftRight}, {"&", Op::BitAnd},   {"|", Op::BitOr},    {"^", Op::BitXor},
        {"<", Op::Less},       {"<=", Op::LessEqual},  {"==", Op::Equal},   {",", Op::Sequence}, {">", Op::Less},
        {">=", Op::LessEqual}, {"!=", Op::Equal}};
    if (op == "&&")
        return logical(std::move(left), std::move(right), constant(0));
    if (op == "||")
        return logical(std::move(left), constant(1), std::move(right));
    if (op == ">" || op == ">=" || (op == "+" && isPointerLike(type) && !isPointerLike(leftType)))
        std::swap(left, right);
    Sketch node = applied(plain.contains(op) ? plain.at(op) : Op::Unknown, std::move(left), std::move(right));
    node.value = unsignedBitsOf(leftType);
    if (isPointerLike(type) && (op == "+" || op == "-")) {
        node.op = Op::Offset;
        node.value = (op == "+" ? 1 : -1) * elementSizeOf(type);
    }
    if (op == "!=")
        return applied(Op::Not, std::move(node));
    if (op == "/" && isIntegral(type))
        return applied(Op::Truncate, std::move(node));
    return node;
}

} // namespace

Sketch Lowering::unary(CXCursor cursor, CXCursor operand) {
    const bool postfix = startOf(cursor) == startOf(operand);
    const std::string_view op =
        postfix ? between(endOf(operand), endOf(cursor)) : between(startOf(cursor), startOf(operand));
    const CXType type = canonicalTypeOf(operand);
    if (op == "++" || op == "--") {
        const double step = op == "++" ? 1 : -1;
        Sketch changed =
            assign(operand, [&](Sketch old) { return operation("+", type, std::move(old), constant(step), type); });
        return postfix ? operation("-", type, std::move(changed), constant(step), type) : changed;
    }
    if (op == "*")
        return read(cursor);
    if (op == "&")
        return addressOf(operand);
    if (op == "!")
        return applied(Op::Not, lower(operand));
    if (op == "+")
        return lower(operand);
    return applied(Op::Subtract, constant(op == "~" ? -1 : 0), lower(operand));
}

Sketch Lowering::binary(CXCursor cursor, CXCursor left, CXCursor right) {
    const std::string_view op = between(endOf(left), startOf(right));
    const CXType leftType = canonicalTypeOf(left);
    if (op == "=")
        return assign(left, [&](const Sketch&) { return lower(right); });
    if (cursor.kind == CXCursor_BinaryOperator)
        return operation(op, canonicalTypeOf(cursor), lower(left), lower(right), leftType);
    return assign(left, [&](Sketch old) {
        return operation(op.substr(0, op.size() - 1), leftType, std::move(old), lower(right), leftType);
    });
}

} // namespace kp
