#include "base/lists.h"
#include "instrumenter/function_writer.h"

namespace kp {
namespace {

bool canOverflow(QualType type, const clang::ASTContext& context) {
    const QualType lane = laneTypeOf(type);
    return lane->isSignedIntegerType() && context.getTypeSize(lane) >= 32;
}

std::string isNaN(const std::string& number, QualType type) {
    return inAnyLane(fmt::format("{0} != {0}", number), type);
}

} // namespace

std::string FunctionWriter::splat(QualType type, const std::string& number) const {
    const std::string lane = fmt::format("(({}){})", m_types.of(laneTypeOf(type)), number);
    return type->isVectorType() ? fmt::format("(({}){})", m_types.of(type), lane) : lane;
}

void FunctionWriter::oddity(const Stmt& node, Kind kind, const std::string& subject, const std::string& condition) {
    m_code.line("KP_ODD({}, {});", m_sites.addOddity(node, kind, subject), condition);
}

Operand FunctionWriter::arithmetic(clang::BinaryOperatorKind operation, Operand left, Operand right, QualType type,
                                   const Expr& node, const Expr* rightNode) {
    using namespace clang;
    const QualType rightType = rightNode ? rightNode->getType() : type;
    // Lanes without a value go along through arithmetic on vectors, as they may never be used.
    if (!type->isVectorType()) {
        requireAllSet(left, node, type);
        requireAllSet(right, node, rightType);
    } else if (!rightType->isVectorType()) {
        requireAllSet(right, node, rightType);
    }
    Operand result{.origin = type->isPointerType() ? left.origin + right.origin : "",
                   .unset = eitherMask(left.unset, right.unset),
                   .subject = left.unset.empty() ? right.subject : left.subject};
    const bool isSum = operation == BO_Add || operation == BO_Sub;
    const bool isQuotient = operation == BO_Div || operation == BO_Rem;
    const bool isOfPointers = rightType->isPointerType();
    if (isFloating(type)) {
        for (Operand* side : {&left, &right}) {
            if (side->leaves.empty()) {
                *side = named(*side, type);
                side->leaves = {isNaN(side->text, type)};
            }
            append(result.leaves, side->leaves);
        }
    } else if ((isSum || operation == BO_Mul) && !isOfPointers && canOverflow(type, m_context)) {
        result.text = wrapping(operation, named(left, type).text, named(right, type).text, type, node);
        return result;
    } else if (isQuotient) {
        Expr::EvalResult constant;
        const Expr* plain = rightNode->IgnoreParenImpCasts();
        if (!plain->EvaluateAsInt(constant, m_context) || !constant.Val.getInt().isStrictlyPositive()) {
            left = named(left, type);
            right.text = divisor(left.text, named(right, type).text, type, node);
            result.text =
                fmt::format("({} {} {})", left.text, BinaryOperator::getOpcodeStr(operation).str(), right.text);
            return kept(std::move(result), type); // Work-items that are not here must not divide.
        }
    }
    result.text = fmt::format("({} {} {})", left.text, BinaryOperator::getOpcodeStr(operation).str(), right.text);
    return result;
}

std::string FunctionWriter::wrapping(clang::BinaryOperatorKind operation, const std::string& left,
                                     const std::string& right, QualType type, const Expr& node) {
    const std::string name = m_types.of(type);
    const std::string sign = clang::BinaryOperator::getOpcodeStr(operation).str();
    std::string result = temporary(type);
    m_code.line("{0} = as_{1}(as_{2}(({1}){3}) {4} as_{2}(({1}){5}));", result, name, m_types.unsignedOf(type), left,
                sign, right);
    const std::uint64_t bits = m_context.getTypeSize(laneTypeOf(type));
    std::string test = fmt::format("(({0} ^ {2}) & ({1} ^ {2})) < 0", left, right, result);
    if (operation == clang::BO_Sub)
        test = fmt::format("(({0} ^ {1}) & ({0} ^ {2})) < 0", left, right, result);
    else if (operation == clang::BO_Mul && bits == 32 && !type->isVectorType())
        test = fmt::format("(long){} * {} != {}", left, right, result);
    else if (operation == clang::BO_Mul)
        test = fmt::format("mul_hi(({0}){1}, ({0}){2}) != {3} >> {4}", name, left, right, result, bits - 1);
    oddity(node, Kind::Overflow, fmt::format("{} {} {}", name, sign, name), inAnyLane(test, type));
    return result;
}

std::string FunctionWriter::divisor(const std::string& left, const std::string& right, QualType type,
                                    const Expr& node) {
    std::string traps = fmt::format("({} == {})", right, splat(type, "0"));
    oddity(node, Kind::Division, {}, inAnyLane(traps, type));
    if (laneTypeOf(type)->isSignedIntegerType()) {
        const std::string lowest =
            fmt::format("(-{}L - 1)", INT64_MAX >> (64 - m_context.getTypeSize(laneTypeOf(type))));
        const std::string overflows =
            fmt::format("(({} == {}) & ({} == {}))", left, splat(type, lowest), right, splat(type, "-1"));
        oddity(node, Kind::Overflow, fmt::format("{0} / {0}", m_types.of(type)), inAnyLane(overflows, type));
        traps = fmt::format("({} | {})", traps, overflows);
    }
    return fmt::format("({} ? {} : {})", traps, splat(type, "1"), right);
}

void FunctionWriter::testConversion(const std::string& number, QualType from, QualType to, const Expr& node) {
    const QualType lane = laneTypeOf(to);
    const int bits = static_cast<int>(m_context.getTypeSize(lane));
    const bool isSigned = lane->isSignedIntegerType();
    const auto limit = [&](double bound) {
        return splat(from, fmt::format("{:a}{}", bound, m_context.getTypeSize(laneTypeOf(from)) == 64 ? "" : "f"));
    };
    const double low = isSigned ? -std::ldexp(1.0, bits - 1) : 0;
    oddity(node, Kind::Conversion, m_types.of(to),
           inAnyLane(fmt::format("!((({0} >= {1}) | ({0} > {2})) & ({0} < {3}))", number, limit(low), limit(low - 1),
                                 limit(std::ldexp(1.0, bits - isSigned))),
                     from));
}

Operand FunctionWriter::converted(Operand operand, QualType from, QualType to, const Expr& node) {
    if (m_context.hasSameUnqualifiedType(from, to) || to->isEnumeralType())
        return operand;
    operand = closed(std::move(operand), from, node);
    if (lanesOf(from) != lanesOf(to))
        requireAllSet(operand, node, from);
    const auto* conversion = dyn_cast<CastExpr>(&node);
    const bool isKnown = conversion && conversion->isEvaluatable(m_context);
    if (isFloating(from) && !isFloating(to) && !to->isBooleanType() && !isKnown) {
        operand = named(std::move(operand), from);
        testConversion(operand.text, from, to, node);
    }
    return {fmt::format("(({}){})", m_types.of(to), operand.text), {}, operand.unset, operand.subject};
}

Operand FunctionWriter::closed(Operand operand, QualType type, const Expr& node, const std::string& maker) {
    const Strings leaves = std::exchange(operand.leaves, {});
    if (leaves.empty())
        return operand;
    operand = kept(std::move(operand), type);
    oddity(node, Kind::NaN, maker, fmt::format("{} && !({})", isNaN(operand.text, type), join(leaves, " || ")));
    return operand;
}

Operand FunctionWriter::mathematics(const CallExpr& call, const std::string& name) {
    const QualType type = call.getType();
    const bool convertsFloats = name.starts_with("convert_") && !containsText(name, "_sat") && call.getNumArgs() == 1 &&
                                isFloating(call.getArg(0)->getType()) && !isFloating(type);
    const bool isNarrow = name == "mul24" || name == "mad24";
    const bool makesNaN = isFloating(type) && canMakeNaN(name);
    // These do not take each lane by itself, or may leave some unused.
    const bool picksLanes = name == "select" || name.starts_with("shuffle") || name == "cross";
    Operand result;
    Strings arguments;
    for (const Expr* argument : call.arguments()) {
        const QualType given = argument->getType();
        Operand operand = carried(*argument);
        if (picksLanes)
            requireAnySet(operand, *argument, given);
        else if (!type->isVectorType() || lanesOf(given) != lanesOf(type) || containsText(name, "normalize"))
            requireAllSet(operand, *argument, given);
        if (convertsFloats || isNarrow || makesNaN)
            operand = named(std::move(operand), given);
        if (makesNaN && isFloating(given))
            result.leaves.push_back(isNaN(operand.text, given));
        if (isNarrow && arguments.size() < 2) {
            const std::string shift = laneTypeOf(given)->isSignedIntegerType() ? " + 0x800000u" : "";
            oddity(call, Kind::NarrowProduct, name,
                   inAnyLane(fmt::format("as_{}({}){} > 0xFFFFFFu", m_types.unsignedOf(given), operand.text, shift),
                             given));
        }
        result.unset = eitherMask(result.unset, operand.unset);
        result.subject = operand.unset.empty() ? result.subject : operand.subject;
        arguments.push_back(operand.text);
    }
    if (convertsFloats)
        testConversion(arguments[0], call.getArg(0)->getType(), type, call);
    result.text = fmt::format("{}({})", name, join(arguments, ", "));
    return closed(std::move(result), type, call, name);
}

} // namespace kp
