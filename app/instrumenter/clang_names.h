#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>

namespace kp {

using clang::CallExpr;
using clang::CastExpr;
using clang::Expr;
using clang::FunctionDecl;
using clang::QualType;
using clang::Stmt;
using clang::VarDecl;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;
using llvm::isa;

/// Calls `visit` for a statement and all within it, parents first.
template <class Visit>
void forEachNode(const Stmt* node, const Visit& visit) {
    if (!node)
        return;
    visit(*node);
    for (const Stmt* child : node->children())
        forEachNode(child, visit);
}

/// Ends the writing of a function, which then goes into the copy without probes.
struct CannotProbe {
    const Stmt* node;
    std::string what;
};

} // namespace kp
