#include "base/lists.h"
#include "instrumenter/function_writer.h"

namespace kp {
namespace {

const Expr& asGiven(const Expr& argument) {
    const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&argument);
    const bool onlyQualifies =
        cast && argument.getType()->isPointerType() &&
        (cast->getCastKind() == clang::CK_NoOp || cast->getCastKind() == clang::CK_AddressSpaceConversion);
    return onlyQualifies ? asGiven(*cast->getSubExpr()) : argument;
}

/// Three aligned halves take the room of four.
unsigned strideOf(const std::string& name, unsigned lanes) {
    return lanes == 3 && containsText(name, "a_half") ? 4 : lanes;
}

/// The runtime's KP_IS_SET: the access needs no earlier value.
constexpr unsigned overwrites = 64;

unsigned atomicKindOf(const std::string& name) {
    if (containsText(name, "_load"))
        return KP_PEEK;
    if (containsText(name, "_init"))
        return KP_WRITE;
    const bool replaces = containsText(name, "_store") || containsText(name, "_clear") || containsText(name, "_xchg") ||
                          containsText(name, "c_exchange");
    return KP_ATOMIC | (replaces ? overwrites : 0);
}

} // namespace

QualType givenTypeOf(const CallExpr& call, unsigned index) {
    return asGiven(*call.getArg(index)).getType();
}

std::vector<Operand> FunctionWriter::argumentsOf(const CallExpr& call) {
    std::vector<Operand> arguments;
    for (const Expr* argument : call.arguments())
        arguments.push_back(value(asGiven(*argument)));
    return arguments;
}

Operand FunctionWriter::emitCall(const CallExpr& call, const std::string& name, const std::vector<Operand>& arguments) {
    const QualType type = call.getType();
    Operand result{type->isVoidType() ? "" : temporary(type)};
    m_code.line("{}{}({});", result.text.empty() ? "" : result.text + " = ", name,
                join(mapped(arguments, std::mem_fn(&Operand::text)), ", "));
    if (type->isPointerType())
        result.origin = lookUp(result.text, type);
    return result;
}

Operand FunctionWriter::call(const CallExpr& node) {
    const std::string name = calleeNameOf(node);
    if (const FunctionDecl* callee = usersCalleeOf(node))
        return m_facts.isLeftAlone(*callee) ? callUnprobed(node, name) : callUsers(node, *callee);
    using enum BuiltinKind;
    switch (builtinKindOf(node)) {
    case Plain: return mathematics(node, name);
    case Id: return {fmt::format("kp_{}(kp{})", name, node.getNumArgs() > 0 ? ", " + value(*node.getArg(0)).text : "")};
    case Effect: return name == "printf" ? print(node) : emitCall(node, name, argumentsOf(node));
    case Barrier: barrier(node); return {};
    case SubGroupBarrier: subGroupBarrier(node); return {};
    case Collective: return collective(node, name);
    case Copy: return groupCopy(node);
    case Wait: waitForCopies(node); return {};
    case Load: return vectorLoad(node, name);
    case Store: vectorStore(node, name); return {};
    case Atomic: return atomic(node, name);
    case SecondResult: return secondResult(node, name);
    case ImageRead: return imageAccess(node, name, false);
    case ImageWrite: return imageAccess(node, name, true);
    case SpaceCast: return emitCall(node, name, {value(*node.getArg(0))});
    case Unknown: break;
    }
    m_sites.addUnchecked(node.getExprLoc(), fmt::format("what {} does with its pointer or image", name));
    return callUnprobed(node, name);
}

Operand FunctionWriter::print(const CallExpr& call) {
    std::vector<Operand> arguments;
    for (const Expr* argument : call.arguments()) {
        // Drivers want to see the strings themselves, and differ in what they make of a float.
        const auto* promotion = dyn_cast<clang::ImplicitCastExpr>(argument);
        if (const auto* string = dyn_cast<clang::StringLiteral>(argument->IgnoreParenCasts()))
            arguments.push_back({m_tokens.text(string->getSourceRange())});
        else
            arguments.push_back(value(promotion && promotion->getCastKind() == clang::CK_FloatingCast
                                          ? *promotion->getSubExpr()
                                          : *argument));
    }
    return emitCall(call, "printf", arguments);
}

Operand FunctionWriter::vectorLoad(const CallExpr& call, const std::string& name) {
    const std::vector<Operand> arguments = argumentsOf(call);
    const unsigned lanes = lanesOf(call.getType());
    const MemoryUse use = useThrough(arguments[1], givenTypeOf(call, 1),
                                     fmt::format("{} * {}", arguments[0].text, strideOf(name, lanes)), lanes);
    const std::size_t site = accessSite(call, KP_READ, use);
    Operand result{.text = temporary(call.getType()), .subject = "memory"};
    m_code.line("if ({}) {{", allowance(use, site, KP_READ));
    result.unset = reportUnlessAnySet(use, site, touch(use, site, call, KP_READ));
    m_code.line("{} = {}(0, {});\n}}", result.text, name, use.pointer);
    return result;
}

void FunctionWriter::vectorStore(const CallExpr& call, const std::string& name) {
    const std::vector<Operand> arguments = argumentsOf(call);
    const QualType type = call.getArg(0)->getType();
    const std::string stored = kept(arguments[0], type).text;
    const MemoryUse use =
        useThrough(arguments[2], givenTypeOf(call, 2),
                   fmt::format("{} * {}", arguments[1].text, strideOf(name, lanesOf(type))), lanesOf(type));
    const std::size_t site = accessSite(call, KP_WRITE, use);
    m_code.line("if ({}) {{", allowance(use, site, KP_WRITE));
    touch(use, site, call, KP_WRITE, stored);
    m_code.line("{}({}, 0, {});\n}}", name, stored, use.pointer);
}

Operand FunctionWriter::atomic(const CallExpr& call, const std::string& name) {
    std::vector<Operand> arguments = argumentsOf(call);
    const MemoryUse use = useThrough(arguments[0], givenTypeOf(call, 0), {}, 1);
    arguments[0].text = use.pointer;
    const unsigned kind = atomicKindOf(name);
    const std::size_t site = accessSite(call, kind, use);
    const bool exchangesExpected = containsText(name, "compare_exchange");
    const bool compares = exchangesExpected || containsText(name, "cmpxchg");
    std::optional<Lvalue> expectedPlace;
    std::string expected;
    if (exchangesExpected) {
        expectedPlace = pointee(arguments[1], givenTypeOf(call, 1));
        expected = loadThrough(*expectedPlace, call);
        arguments[1].text = "&" + expected;
    } else if (compares) {
        arguments[1] = kept(arguments[1], call.getArg(1)->getType());
    }
    m_code.line("if ({}) {{", allowance(use, site, kind == KP_PEEK ? KP_READ : KP_WRITE));
    Operand result = emitCall(call, name, arguments);
    const auto note = [&](unsigned made) {
        const std::string unset = touch(use, site, call, made);
        if (!(made & overwrites))
            reportUnlessAnySet(use, site, unset);
    };
    if (compares) { // One that fails only reads.
        branch(
            exchangesExpected ? result.text : fmt::format("{} == {}", result.text, arguments[1].text), false,
            [&] { note(kind); }, [&] { note(KP_PEEK); });
    } else {
        note(kind);
    }
    m_code.line("}}");
    if (expectedPlace)
        branch(
            "!" + result.text, false, [&] { storeThrough(*expectedPlace, expected, call); }, [] {});
    return result;
}

Operand FunctionWriter::secondResult(const CallExpr& call, const std::string& name) {
    std::vector<Operand> arguments = argumentsOf(call);
    const Lvalue place = pointee(arguments.back(), givenTypeOf(call, call.getNumArgs() - 1));
    const std::string second = temporary(place.whole);
    arguments.back().text = "&" + second;
    Operand result = emitCall(call, name, arguments);
    storeThrough(place, second, call);
    return result;
}

} // namespace kp
