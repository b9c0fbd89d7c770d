#include "analyser/program_variables.h"

namespace kp {
namespace {

bool keepsState(CXCursor cursor) {
    if (cursor.kind != CXCursor_VarDecl || clang_Cursor_hasVarDeclGlobalStorage(cursor) != 1)
        return false;
    const CXType type = canonicalTypeOf(cursor);
    if (type.kind == CXType_Invalid || type.kind == CXType_OCLSampler || clang_isConstQualifiedType(type))
        return false;
    // Clang's own numbers for the address spaces. Where it does not allow such variables, it may give them none.
    constexpr unsigned local = 2;
    constexpr unsigned constant = 3;
    return clang_getAddressSpace(type) != local && clang_getAddressSpace(type) != constant;
}

} // namespace

bool hasProgramVariables(const Unit& unit) {
    bool found = false;
    const auto test = [&](CXCursor cursor) { found |= keepsState(cursor); };
    for (const CXCursor& declaration : unit.declarations()) {
        test(declaration);
        if (declaration.kind == CXCursor_FunctionDecl)
            forEachDescendant(declaration, test);
    }
    return found;
}

} // namespace kp
