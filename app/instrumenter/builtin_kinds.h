#pragma once

#include "instrumenter/clang_names.h"

namespace kp {

/// How a call of a built-in function is probed.
enum class BuiltinKind {
    Plain,  ///< It only gives a value.
    Id,     ///< It tells of the launch, of which the probed kernel sees a slice.
    Effect, ///< It has one, but touches none of the user's memory.
    Barrier,
    SubGroupBarrier,
    Collective,
    Copy,
    Wait,
    Load,
    Store,
    Atomic,
    SecondResult, ///< It stores one through its last argument.
    ImageRead,
    ImageWrite,
    SpaceCast,
    Unknown, ///< It takes a pointer, and we do not know what it does there.
};

/// The definition that a call goes to; null for a built-in function.
const FunctionDecl* usersCalleeOf(const CallExpr& call);
std::string calleeNameOf(const CallExpr& call);
BuiltinKind builtinKindOf(const CallExpr& call);
/// Whether all of a group must make the call.
bool needsWholeGroup(BuiltinKind kind);
bool canMakeNaN(std::string_view builtin);

} // namespace kp
