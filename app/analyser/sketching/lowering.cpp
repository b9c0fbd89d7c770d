#include "analyser/sketching/lowering.h"

#include "base/lists.h"

#include <span>

namespace kp {
namespace {

using Op = Sketch::Op;

bool containsAnyOf(const Sketch& node, std::initializer_list<Op> ops) {
    return contains(ops, node.op) ||
           std::ranges::any_of(node.operands, [&](const Sketch& operand) { return containsAnyOf(operand, ops); });
}

Sketch::Guard guardOf(const std::vector<Sketch>& branches) {
    if (branches.size() != 2)
        return Sketch::Guard::Neither;
    if (containsAnyOf(branches[1], {Op::Store, Op::Count, Op::UseImage, Op::Call, Op::Loop}))
        return containsAnyOf(branches[1], {Op::Return}) ? Sketch::Guard::Neither : Sketch::Guard::Admits;
    return containsAnyOf(branches[1], {Op::Return}) ? Sketch::Guard::Excludes : Sketch::Guard::Neither;
}

Sketch choice(std::vector<Sketch> parts) {
    const Sketch::Guard guard = guardOf(parts);
    parts.resize(3);
    return sketch(Op::If, std::move(parts), static_cast<int>(guard));
}

} // namespace

Sketch anyUseOf(std::size_t variables) {
    Sketch use;
    for (std::size_t number = 0; number < variables; ++number)
        use.operands.push_back(sketch(Op::Get, {}, static_cast<double>(number)));
    return use;
}

FunctionSketch Lowering::function(CXCursor definition) {
    for (int index = 0; index < clang_Cursor_getNumArguments(definition); ++index)
        variable(clang_Cursor_getArgument(definition, index));
    Sketch body = lower(bodyOf(definition));
    return {"", m_variableCount, std::move(body)};
}

Sketch Lowering::lower(CXCursor cursor) {
    constexpr int maxDepth = 150;
    if (m_depth == maxDepth)
        return anyUseOf(m_variableCount);
    ++m_depth;
    Sketch result = isPart(cursor) ? read(cursor) : lowerByKind(cursor, childrenOf(cursor));
    --m_depth;
    return result;
}

std::vector<Sketch> Lowering::lowerAll(const Cursors& cursors) {
    return mapped(cursors, [this](CXCursor cursor) { return lower(cursor); });
}

Sketch Lowering::lowerByKind(CXCursor cursor, const Cursors& children) {
    switch (cursor.kind) {
    case CXCursor_CompoundStmt:
    case CXCursor_DeclStmt:
    case CXCursor_UnexposedStmt:
    case CXCursor_LabelStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_StmtExpr:
    case CXCursor_CompoundLiteralExpr: return sketch(Op::Sequence, lowerAll(children));
    case CXCursor_VarDecl: return declaration(cursor);
    case CXCursor_IfStmt:
    case CXCursor_ConditionalOperator: return choice(lowerAll(children));
    case CXCursor_SwitchStmt: return switchStatement(children);
    case CXCursor_ForStmt: return forLoop(children);
    case CXCursor_WhileStmt: return applied(Op::Loop, lower(children.front()), lower(children.back()), Sketch());
    case CXCursor_DoStmt:
        return applied(Op::Loop, constant(1), lower(children.front()),
                       applied(Op::If, lower(children.back()), Sketch(), sketch(Op::Break)));
    case CXCursor_BreakStmt: return sketch(Op::Break);
    case CXCursor_ContinueStmt: return sketch(Op::Continue);
    case CXCursor_ReturnStmt: return sketch(Op::Return, lowerAll(children));
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_UnaryExpr: return evaluated(cursor);
    case CXCursor_DeclRefExpr: return reference(cursor);
    case CXCursor_ArraySubscriptExpr: return read(cursor);
    case CXCursor_InitListExpr: return initialiserList(cursor, children);
    case CXCursor_CallExpr: return call(cursor);
    case CXCursor_UnaryOperator: return unary(cursor, children.at(0));
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator: return binary(cursor, children.at(0), children.at(1));
    case CXCursor_ParenExpr:
    case CXCursor_UnexposedExpr:
    case CXCursor_CStyleCastExpr:
        if (children.empty() || (cursor.kind == CXCursor_UnexposedExpr && children.size() > 1))
            break;
        return converted(lower(children.back()), canonicalTypeOf(children.back()), canonicalTypeOf(cursor));
    default: break;
    }
    return sketch(Op::Unknown, lowerAll(children));
}

Sketch Lowering::declaration(CXCursor variable) {
    const CXCursor initial = clang_Cursor_getVarDeclInitializer(variable);
    if (clang_Cursor_isNull(initial))
        return {};
    const CXType type = canonicalTypeOf(variable);
    if (!isArray(type))
        return sketch(Op::Set, {lower(initial)}, this->variable(variable));
    const double size = elementSizeOf(type);
    Sketch stores{Op::Sequence};
    for (const CXCursor& item : childrenOf(initial)) {
        const Sketch index = constant(static_cast<double>(stores.operands.size()));
        stores.operands.push_back(
            sketch(Op::Store, {sketch(Op::Offset, {array(variable), index}, size), lower(item)}, size));
    }
    return stores;
}

Sketch Lowering::forLoop(const Cursors& children) {
    // libclang leaves out the empty clauses, so the punctuation around each says which it is.
    Sketch start;
    Sketch loop = applied(Op::Loop, constant(1), lower(children.back()), Sketch());
    for (const CXCursor& clause : std::span(children).first(children.size() - 1)) {
        if (between(0, startOf(clause)).ends_with('('))
            start = lower(clause);
        else if (between(endOf(clause), endOf(children.back())).starts_with(';'))
            loop.operands[0] = lower(clause);
        else
            loop.operands[2] = lower(clause);
    }
    return applied(Op::Sequence, std::move(start), std::move(loop));
}

Sketch Lowering::switchStatement(const Cursors& children) {
    // A loop of one pass, for `break` to leave. A statement runs if a label before it has matched.
    return withSaved(lower(children.front()), [&](const Sketch& selector) {
        const auto matched = static_cast<double>(m_variableCount++);
        const auto add = [&](Sketch match) {
            return sketch(Op::Set, {applied(Op::Add, sketch(Op::Get, {}, matched), std::move(match))}, matched);
        };
        Sketch anyMatch{Op::Sequence, 0, {sketch(Op::Set, {constant(0)}, matched)}};
        Sketch body = anyMatch;
        const auto hasCase = static_cast<double>(m_variableCount++);
        for (CXCursor statement : childrenOf(children.back())) {
            for (; statement.kind == CXCursor_CaseStmt || statement.kind == CXCursor_DefaultStmt;
                 statement = childrenOf(statement).back()) {
                if (statement.kind == CXCursor_DefaultStmt) {
                    body.operands.push_back(add(applied(Op::Not, sketch(Op::Get, {}, hasCase))));
                    continue;
                }
                body.operands.push_back(add(applied(Op::Equal, selector, evaluated(childrenOf(statement).front()))));
                anyMatch.operands.push_back(body.operands.back());
            }
            body.operands.push_back(applied(Op::If, sketch(Op::Get, {}, matched), lower(statement), Sketch()));
        }
        return applied(Op::Sequence, sketch(Op::Set, {anyMatch}, hasCase),
                       applied(Op::Loop, constant(1), std::move(body), sketch(Op::Break)));
    });
}

double Lowering::variable(CXCursor declaration) {
    const auto [entry, isNew] =
        m_variables.try_emplace(clang_hashCursor(declaration), static_cast<double>(m_variableCount));
    m_variableCount += isNew;
    return entry->second;
}

Sketch Lowering::withSaved(Sketch value, const Change& use) {
    if (value.op == Op::Get || value.op == Op::Constant)
        return use(std::move(value));
    Sketch save = applied(Op::Set, std::move(value));
    save.value = static_cast<double>(m_variableCount++);
    Sketch used = use(sketch(Op::Get, {}, save.value));
    return applied(Op::Sequence, std::move(save), std::move(used));
}

std::string_view Lowering::between(unsigned start, unsigned end) const {
    return start < end && end <= m_text.size() ? trimmed(m_text.substr(start, end - start)) : "";
}

} // namespace kp
