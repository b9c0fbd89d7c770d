#pragma once

#include "instrumenter/clang_names.h"

#include <set>

namespace kp {

/// The statements of a block that lie between two of its barriers, where nothing can write local memory. No read there
/// can race, which spares the inner loop of a tiled kernel its shadows.
std::set<const Stmt*> quietStatementsOf(const clang::CompoundStmt& block, const clang::ASTContext& context);

} // namespace kp
