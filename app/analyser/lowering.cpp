#include "analyser/lowering.h"

#include "base/lists.h"

namespace kp {
namespace {

using Op = Sketch::Op;

bool isInteger(CXType type) {
    return type.kind >= CXType_Char_U && type.kind <= CXType_Int128;
}

bool isPointerLike(CXType type) {
    return type.kind == CXType_Pointer || isArray(type);
}

double sizeOfValue(CXCursor cursor) {
    return static_cast<double>(std::max(1LL, clang_Type_getSizeOf(canonicalTypeOf(cursor))));
}

Sketch evaluated(CXCursor cursor) {
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    if (!result)
        return {};
    const CXEvalResultKind kind = clang_EvalResult_getKind(result);
    Sketch value = kind == CXEval_Int     ? constant(static_cast<double>(clang_EvalResult_getAsLongLong(result)))
                   : kind == CXEval_Float ? constant(clang_EvalResult_getAsDouble(result))
                                          : Sketch();
    clang_EvalResult_dispose(result);
    return value;
}

/// A member, or a lane such as `v.x`, which libclang shows as an unexposed expression that goes on after its child.
bool isPart(CXCursor cursor, const Cursors& children) {
    return children.size() == 1 && (cursor.kind == CXCursor_MemberRefExpr ||
                                    (cursor.kind == CXCursor_UnexposedExpr && startOf(cursor) == startOf(children[0]) &&
                                     endOf(cursor) != endOf(children[0])));
}

CXCursor withoutWrappers(CXCursor cursor) {
    while (cursor.kind == CXCursor_ParenExpr || cursor.kind == CXCursor_UnexposedExpr) {
        const Cursors children = childrenOf(cursor);
        if (children.size() != 1 || isPart(cursor, children))
            break;
        cursor = children[0];
    }
    return cursor;
}

bool isOwnVariable(CXCursor cursor) {
    return cursor.kind == CXCursor_DeclRefExpr &&
           clang_Cursor_hasVarDeclGlobalStorage(clang_getCursorReferenced(cursor)) != 1;
}

} // namespace

Sketch anyUseOf(std::size_t variables) {
    Sketch use;
    for (std::size_t number = 0; number < variables; ++number)
        use.operands.push_back(sketch(Op::Get, {}, static_cast<double>(number)));
    return use;
}

double elementSizeOf(CXType type) {
    const CXType element = isArray(type) ? clang_getArrayElementType(type) : clang_getPointeeType(type);
    return static_cast<double>(std::max(1LL, clang_Type_getSizeOf(element)));
}

FunctionSketch Lowering::function(CXCursor definition) {
    for (int index = 0; index < clang_Cursor_getNumArguments(definition); ++index)
        variable(clang_Cursor_getArgument(definition, index));
    Sketch body = lower(bodyOf(definition));
    return {"", m_variables.size(), std::move(body)};
}

Sketch Lowering::lower(CXCursor cursor) {
    constexpr int maxDepth = 150;
    if (m_depth == maxDepth)
        return anyUseOf(m_variables.size());
    ++m_depth;
    Sketch result = lowerByKind(cursor, childrenOf(cursor));
    --m_depth;
    return result;
}

std::vector<Sketch> Lowering::lowerAll(const Cursors& cursors) {
    return mapped(cursors, [this](CXCursor cursor) { return lower(cursor); });
}

Sketch Lowering::lowerByKind(CXCursor cursor, const Cursors& children) {
    if (isPart(cursor, children) || cursor.kind == CXCursor_ArraySubscriptExpr)
        return place(cursor);
    switch (cursor.kind) {
    case CXCursor_CompoundStmt:
    case CXCursor_DeclStmt:
    case CXCursor_UnexposedStmt:
    case CXCursor_LabelStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt: return sketch(Op::Sequence, lowerAll(children));
    case CXCursor_VarDecl: return declaration(cursor);
    case CXCursor_IfStmt:
    case CXCursor_ConditionalOperator: {
        std::vector<Sketch> parts = lowerAll(children);
        parts.resize(3);
        return sketch(Op::If, std::move(parts));
    }
    case CXCursor_SwitchStmt: { // Any case may run, and its break must not end a loop outside.
        std::vector<Sketch> parts{lower(children.front())};
        for (const CXCursor& statement : childrenOf(children.back()))
            parts.push_back(sketch(Op::If, {{}, lower(statement), {}}));
        return sketch(Op::Sequence, std::move(parts));
    }
    case CXCursor_ForStmt: return forLoop(children);
    case CXCursor_WhileStmt: return sketch(Op::Loop, {lower(children.front()), lower(children.back()), {}});
    case CXCursor_DoStmt:
        return sketch(Op::Loop, {constant(1), lower(children.front()),
                                 sketch(Op::If, {lower(children.back()), {}, sketch(Op::Break)})});
    case CXCursor_BreakStmt: return sketch(Op::Break);
    case CXCursor_ContinueStmt: return sketch(Op::Continue);
    case CXCursor_ReturnStmt: return sketch(Op::Return, lowerAll(children));
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_UnaryExpr: return evaluated(cursor);
    case CXCursor_DeclRefExpr: return reference(cursor);
    case CXCursor_CallExpr: return call(cursor);
    case CXCursor_UnaryOperator: return unary(cursor, children.at(0));
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator: {
        const std::string_view op = between(endOf(children.at(0)), startOf(children.at(1)));
        const CXType leftType = canonicalTypeOf(children[0]);
        if (op == "=")
            return assign(children[0], [&](const Sketch&) { return lower(children[1]); });
        if (cursor.kind == CXCursor_BinaryOperator)
            return binary(op, canonicalTypeOf(cursor), lower(children[0]), lower(children[1]), leftType);
        return assign(children[0], [&](Sketch old) {
            return binary(op.substr(0, op.size() - 1), leftType, std::move(old), lower(children[1]), leftType);
        });
    }
    case CXCursor_ParenExpr:
    case CXCursor_UnexposedExpr:
    case CXCursor_CStyleCastExpr: {
        if (children.empty() || (cursor.kind == CXCursor_UnexposedExpr && children.size() > 1))
            break;
        const bool truncates = isInteger(canonicalTypeOf(cursor)) && !isInteger(canonicalTypeOf(children.back()));
        Sketch inner = lower(children.back());
        return truncates ? sketch(Op::Truncate, {std::move(inner)}) : inner;
    }
    default: break;
    }
    return sketch(Op::Unknown, lowerAll(children));
}

Sketch Lowering::declaration(CXCursor variable) {
    const CXCursor initial = clang_Cursor_getVarDeclInitializer(variable);
    if (clang_Cursor_isNull(initial))
        return {};
    const CXCursor literal = withoutWrappers(initial);
    const CXType type = canonicalTypeOf(variable);
    if (literal.kind == CXCursor_CompoundLiteralExpr && isVector(type)) {
        const Cursors lanes = childrenOf(childrenOf(literal).back());
        if (std::ssize(lanes) == clang_getNumElements(type) && lanes.size() <= 4) {
            Sketch sequence{Op::Sequence};
            for (std::size_t lane = 0; lane < lanes.size(); ++lane)
                sequence.operands.push_back(
                    sketch(Op::Set, {lower(lanes[lane])}, this->variable(variable, {".x.y.z.w" + 2 * lane, 2})));
            return sequence;
        }
    }
    return sketch(Op::Set, {lower(initial)}, this->variable(variable));
}

Sketch Lowering::forLoop(const Cursors& children) {
    // libclang leaves out the empty clauses, so the punctuation around each says which it is.
    Sketch start;
    Sketch loop = sketch(Op::Loop, {constant(1), lower(children.back()), {}});
    for (const CXCursor& clause : std::span(children).first(children.size() - 1)) {
        Sketch& role = between(0, startOf(clause)).ends_with('(')                        ? start
                       : between(endOf(clause), endOf(children.back())).starts_with(';') ? loop.operands[0]
                                                                                         : loop.operands[2];
        role = lower(clause);
    }
    return sketch(Op::Sequence, {std::move(start), std::move(loop)});
}

Sketch Lowering::reference(CXCursor cursor) {
    const CXCursor declaration = clang_getCursorReferenced(cursor);
    if (declaration.kind == CXCursor_VarDecl && isArray(canonicalTypeOf(declaration))) {
        const auto [entry, isNew] =
            m_arrayNumbers.try_emplace(startOf(declaration) + clang_hashCursor(declaration), m_arrays);
        m_arrays += isNew;
        return sketch(Op::Array, {constant(sizeOfValue(declaration))}, entry->second);
    }
    if (declaration.kind == CXCursor_EnumConstantDecl)
        return constant(static_cast<double>(clang_getEnumConstantDeclValue(declaration)));
    if (declaration.kind == CXCursor_VarDecl &&
        clang_getCursorSemanticParent(declaration).kind != CXCursor_FunctionDecl)
        return evaluated(declaration);
    return sketch(Op::Get, {}, variable(declaration));
}

Sketch Lowering::unary(CXCursor cursor, CXCursor operand) {
    const bool postfix = startOf(cursor) == startOf(operand);
    const std::string_view op =
        postfix ? between(endOf(operand), endOf(cursor)) : between(startOf(cursor), startOf(operand));
    const CXType type = canonicalTypeOf(operand);
    if (op == "++" || op == "--") {
        const double step = op == "++" ? 1 : -1;
        Sketch changed =
            assign(operand, [&](Sketch old) { return binary("+", type, std::move(old), constant(step), type); });
        return postfix ? binary("-", type, std::move(changed), constant(step), type) : changed;
    }
    if (op == "*")
        return place(cursor);
    if (op == "&") {
        std::optional<Sketch> address = addressOf(operand);
        return address ? std::move(*address) : sketch(Op::Unknown, {lower(operand)});
    }
    if (op == "!")
        return sketch(Op::Not, {lower(operand)});
    return op == "+" ? lower(operand) : sketch(Op::Subtract, {constant(op == "~" ? -1 : 0), lower(operand)});
}

Sketch Lowering::binary(std::string_view op, CXType type, Sketch left, Sketch right, CXType leftType) {
    static const std::map<std::string_view, Op> plain{
        {"+", Op::Add},        {"-", Op::Subtract},    {"*", Op::Multiply}, {"/", Op::Divide},   {"%", Op::Remainder},
        {"<<", Op::ShiftLeft}, {">>", Op::ShiftRight}, {"&", Op::BitAnd},   {"|", Op::BitOr},    {"^", Op::BitXor},
        {"<", Op::Less},       {"<=", Op::LessEqual},  {"==", Op::Equal},   {",", Op::Sequence}, {">", Op::Less},
        {">=", Op::LessEqual}, {"!=", Op::Equal}};
    Sketch node;
    node.operands.push_back(std::move(left));
    node.operands.push_back(std::move(right));
    if (op == ">" || op == ">=" || (op == "+" && isPointerLike(type) && !isPointerLike(leftType)))
        std::swap(node.operands[0], node.operands[1]);

    if (isPointerLike(type) && (op == "+" || op == "-")) {
        node.op = Op::Offset;
        node.value = (op == "+" ? 1 : -1) * elementSizeOf(type);
    } else if (op == "&&" || op == "||") {
        node.op = Op::If;
        node.operands.insert(node.operands.begin() + (op == "&&" ? 2 : 1), constant(op == "||"));
    } else if (plain.contains(op)) {
        node.op = plain.at(op);
    }
    if (op != "!=" && (op != "/" || !isInteger(type)))
        return node;
    Sketch wrapper{op == "!=" ? Op::Not : Op::Truncate};
    wrapper.operands.push_back(std::move(node));
    return wrapper;
}

Sketch Lowering::call(CXCursor cursor) {
    Cursors arguments;
    for (int index = 0; index < clang_Cursor_getNumArguments(cursor); ++index)
        arguments.push_back(clang_Cursor_getArgument(cursor, index));
    const std::string name = nameOf(cursor);
    const auto function = std::ranges::find(m_functions, name);
    if (function == m_functions.end())
        return lowerBuiltin(name, arguments, lowerAll(arguments));
    return sketch(Op::Call, lowerAll(arguments), static_cast<double>(function - m_functions.begin()));
}

Sketch Lowering::assign(CXCursor target, const std::function<Sketch(Sketch)>& change) {
    if (const auto number = variableOf(target)) {
        const Sketch value = sketch(Op::Get, {}, *number);
        Sketch set = sketch(Op::Set, {change(value)}, *number);
        if (canonicalTypeOf(target).kind != CXType_Pointer || isOwnVariable(withoutWrappers(target)))
            return set;
        // Others can reach the pointer from here on: through the whole struct, or from another function.
        return sketch(Op::Sequence, {std::move(set), sketch(Op::Unknown, {value}), value});
    }
    const Sketch address = addressOf(target).value_or(Sketch());
    // The address goes through a variable of its own, as working it out may have effects: *p++ += 1.
    const double number = variable(target, "address");
    const Sketch saved = sketch(Op::Get, {}, number);
    const double size = isPart(target, childrenOf(target)) ? 1 : sizeOfValue(target);
    return sketch(Op::Store, {sketch(Op::Set, {address}, number), change(sketch(Op::Load, {saved}, size))}, size);
}

Sketch Lowering::place(CXCursor cursor) {
    if (const auto number = variableOf(cursor))
        return sketch(Op::Get, {}, *number);
    std::optional<Sketch> address = addressOf(cursor);
    if (!address)
        return sketch(Op::Unknown, lowerAll(childrenOf(cursor)));
    const double size = isPart(cursor, childrenOf(cursor)) ? 1 : sizeOfValue(cursor);
    return isArray(canonicalTypeOf(cursor)) ? *address : sketch(Op::Load, {std::move(*address)}, size);
}

std::optional<Sketch> Lowering::addressOf(CXCursor cursor) {
    cursor = withoutWrappers(cursor);
    const Cursors children = childrenOf(cursor);
    if (cursor.kind == CXCursor_ArraySubscriptExpr && children.size() == 2) {
        if (isVector(canonicalTypeOf(children[0])))
            return addressOf(children[0]);
        return sketch(Op::Offset, lowerAll(children), sizeOfValue(cursor));
    }
    if (cursor.kind == CXCursor_UnaryOperator && m_text[startOf(cursor)] == '*')
        return lower(children.at(0));
    if (isPart(cursor, children))
        return isPointerLike(canonicalTypeOf(children[0])) ? lower(children[0]) : addressOf(children[0]);
    return std::nullopt;
}

std::optional<double> Lowering::variableOf(CXCursor cursor) {
    cursor = withoutWrappers(cursor);
    const Cursors children = childrenOf(cursor);
    const CXCursor whole = isPart(cursor, children) ? withoutWrappers(children[0]) : cursor;
    if (whole.kind != CXCursor_DeclRefExpr || (isPart(cursor, children) && isPointerLike(canonicalTypeOf(whole))))
        return std::nullopt;
    const CXCursor declaration = clang_getCursorReferenced(whole);
    // Inference gives all the integers in a struct or vector argument one value.
    return variable(declaration, declaration.kind == CXCursor_ParmDecl ? "" : between(endOf(whole), endOf(cursor)));
}

double Lowering::variable(CXCursor declaration, std::string_view part) {
    const auto key = std::pair(clang_hashCursor(declaration), std::string(part));
    return m_variables.try_emplace(key, static_cast<double>(m_variables.size())).first->second;
}

std::string_view Lowering::between(unsigned start, unsigned end) const {
    return start < end && end <= m_text.size() ? trimmed(m_text.substr(start, end - start)) : "";
}

} // namespace kp
