#include "instrumenter/quiet_statements.h"

#include "base/lists.h"
#include "instrumenter/builtin_kinds.h"
#include "instrumenter/types.h"

namespace kp {
namespace {

bool fencesLocalMemory(const Stmt& node, const clang::ASTContext& context) {
    constexpr std::uint64_t clangsLocalFence = 1;
    const auto* call = dyn_cast<CallExpr>(&node);
    Expr::EvalResult fences;
    return call && !usersCalleeOf(*call) && builtinKindOf(*call) == BuiltinKind::Barrier &&
           call->getArg(0)->EvaluateAsInt(fences, context) &&
           (fences.Val.getInt().getLimitedValue() & clangsLocalFence) != 0;
}

/// A lane's type does not tell its vector's memory.
bool mayBeLocal(const Expr& place) {
    const Expr* inner = place.IgnoreParens();
    if (const auto* lanes = dyn_cast<clang::ExtVectorElementExpr>(inner))
        return lanes->isArrow() || mayBeLocal(*lanes->getBase());
    if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(inner);
        element && element->getBase()->getType()->isVectorType())
        return mayBeLocal(*element->getBase());
    return contains(std::array{PointerReach::Local, PointerReach::Generic}, reachOf(inner->getType()));
}

/// Or lets a work-item leave for, or come from, code that may.
bool mayWriteLocalMemory(const Stmt& node) {
    using namespace clang;
    if (const auto* binary = dyn_cast<BinaryOperator>(&node))
        return binary->isAssignmentOp() && mayBeLocal(*binary->getLHS());
    if (const auto* unary = dyn_cast<UnaryOperator>(&node))
        return unary->isIncrementDecrementOp() && mayBeLocal(*unary->getSubExpr());
    if (const auto* call = dyn_cast<CallExpr>(&node))
        return usersCalleeOf(*call) ||
               !contains(std::array{BuiltinKind::Plain, BuiltinKind::Id, BuiltinKind::Load}, builtinKindOf(*call));
    return isa<ReturnStmt, GotoStmt, LabelStmt, BreakStmt, ContinueStmt, SwitchCase, AsmStmt>(node);
}

} // namespace

std::set<const Stmt*> quietStatementsOf(const clang::CompoundStmt& block, const clang::ASTContext& context) {
    std::set<const Stmt*> quiet;
    std::vector<const Stmt*> stretch;
    bool isQuiet = false;
    for (const Stmt* statement : block.body()) {
        if (fencesLocalMemory(*statement, context)) {
            if (std::exchange(isQuiet, true))
                quiet.insert(stretch.begin(), stretch.end());
            stretch.clear();
            continue;
        }
        stretch.push_back(statement);
        forEachNode(statement, [&](const Stmt& node) { isQuiet = isQuiet && !mayWriteLocalMemory(node); });
    }
    return quiet;
}

} // namespace kp
