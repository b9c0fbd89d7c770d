#include "instrumenter/program_facts.h"

#include "base/lists.h"

namespace kp {

ProgramFacts::ProgramFacts(const TypeText& types, const std::vector<const FunctionDecl*>& kernels) : m_types(types) {
    for (const FunctionDecl* kernel : kernels)
        for (const FunctionDecl* function : reachedFrom(*kernel))
            if (!contains(m_functions, function))
                m_functions.push_back(function);
    for (const FunctionDecl* function : m_functions) {
        examine(function->getBody(), nullptr);
        for (const VarDecl* variable : outerVariablesOf(*function))
            examine(variable->getAnyInitializer(), nullptr);
    }
    findAllMeetings();
}

std::vector<const FunctionDecl*> ProgramFacts::calleesOf(const FunctionDecl& function) {
    std::vector<const FunctionDecl*> callees;
    forEachNode(function.getBody(), [&](const Stmt& node) {
        const auto* call = dyn_cast<CallExpr>(&node);
        if (const FunctionDecl* callee = call ? usersCalleeOf(*call) : nullptr; callee && !contains(callees, callee))
            callees.push_back(callee);
    });
    return callees;
}

std::vector<const FunctionDecl*> ProgramFacts::reachedFrom(const FunctionDecl& function) const {
    std::vector reached{&function};
    for (std::size_t done = 0; done < reached.size(); ++done)
        for (const FunctionDecl* callee : calleesOf(*reached[done]))
            if (!contains(reached, callee))
                reached.push_back(callee);
    return reached;
}

std::vector<const VarDecl*> ProgramFacts::outerVariablesOf(const FunctionDecl& function) const {
    std::vector<const VarDecl*> variables;
    const auto collect = [&](const Stmt& node) {
        const auto* name = dyn_cast<clang::DeclRefExpr>(&node);
        const auto* variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
        if (variable && variable->isFileVarDecl() && !contains(variables, variable))
            variables.push_back(variable);
    };
    forEachNode(function.getBody(), collect);
    for (std::size_t done = 0; done < variables.size(); ++done) // NOLINT(modernize-loop-convert): it grows
        forEachNode(variables[done]->getAnyInitializer(), collect);
    return variables;
}

void ProgramFacts::examine(const Stmt* node, const Stmt* parent) {
    if (!node)
        return;
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(node); unary && unary->getOpcode() == clang::UO_AddrOf)
        noteAddress(*unary->getSubExpr(), true);
    if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(node);
        subscript && subscript->getBase()->getType()->isVectorType())
        noteAddress(*subscript->getBase(), false);
    if (const auto* cast = dyn_cast<CastExpr>(node)) {
        noteCast(*cast);
        if (cast->getCastKind() == clang::CK_ArrayToPointerDecay)
            noteAddress(*cast->getSubExpr(), !parent || !isa<clang::ArraySubscriptExpr>(parent));
    }
    for (const Stmt* child : node->children())
        examine(child, node);
}

void ProgramFacts::noteAddress(const Expr& place, bool escapes) {
    const Expr* inner = place.IgnoreParens();
    if (const auto* member = dyn_cast<clang::MemberExpr>(inner); member && !member->isArrow())
        return noteAddress(*member->getBase(), escapes);
    if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(inner)) {
        if (const Expr* array = subscript->getBase()->IgnoreParenImpCasts(); !array->getType()->isPointerType())
            noteAddress(*array, escapes);
        return;
    }
    const auto* name = dyn_cast<clang::DeclRefExpr>(inner);
    if (const auto* variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr) {
        m_addressed.insert(variable->getCanonicalDecl());
        if (escapes)
            m_escaping.insert(variable->getCanonicalDecl());
    }
}

void ProgramFacts::noteCast(const CastExpr& cast) {
    if (!cast.getType()->isPointerType() || cast.getCastKind() == clang::CK_NullToPointer ||
        cast.getCastKind() == clang::CK_LValueToRValue || cast.getCastKind() == clang::CK_ArrayToPointerDecay)
        return;
    const QualType to = cast.getType()->getPointeeType();
    const QualType from = cast.getSubExpr()->getType();
    if (to->isVoidType() || to->isFunctionType() ||
        (from->isPointerType() &&
         from->getPointeeType()->getUnqualifiedDesugaredType() == to->getUnqualifiedDesugaredType()))
        return;
    m_castsPointers = true;
    for (const PointerReach reach : {PointerReach::Private, PointerReach::Global, PointerReach::Local})
        if (reachOf(to) == reach || reachOf(to) == PointerReach::Generic) {
            std::uint64_t& finest = m_finestCast.try_emplace(reach, 8).first->second;
            finest = std::min(finest, m_types.grainOf(to));
        }
}

std::uint64_t ProgramFacts::grainOf(QualType type, PointerReach reach) const {
    const auto cast = m_finestCast.find(reach);
    return std::min(m_types.grainOf(type), cast == m_finestCast.end() ? 8 : cast->second);
}

bool ProgramFacts::findMeetings(const Stmt* node) {
    if (!node)
        return false;
    bool isMeeting = false;
    for (const Stmt* child : node->children())
        isMeeting |= findMeetings(child);
    if (const auto* call = dyn_cast<CallExpr>(node)) {
        const FunctionDecl* callee = usersCalleeOf(*call);
        isMeeting |= callee ? !isLeftAlone(*callee) && meets(*callee) : needsWholeGroup(builtinKindOf(*call));
    }
    if (isMeeting)
        m_meeting.insert(node);
    return isMeeting;
}

void ProgramFacts::findAllMeetings() {
    m_meeting.clear();
    for (std::size_t before = SIZE_MAX; std::exchange(before, m_meeting.size()) != m_meeting.size();)
        std::for_each(m_functions.rbegin(), m_functions.rend(),
                      [this](auto* function) { findMeetings(function->getBody()); });
}

void ProgramFacts::leaveAlone(const FunctionDecl& function) {
    m_leftAlone.insert(&function);
    findAllMeetings();
}

} // namespace kp
