#include "analyser/sketching/lowering.h"

namespace kp {

Sketch evaluated(CXCursor cursor) {
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    if (!result)
        return {};
    Sketch value;
    if (clang_EvalResult_getKind(result) == CXEval_Int)
        value = constant(static_cast<double>(clang_EvalResult_getAsLongLong(result)));
    if (clang_EvalResult_getKind(result) == CXEval_Float)
        value = constant(clang_EvalResult_getAsDouble(result));
    clang_EvalResult_dispose(result);
    return value;
}

CXType scalarTypeOf(CXType type) {
    return isVector(type) ? clang_getCanonicalType(clang_getElementType(type)) : type;
}

bool isIntegral(CXType type) {
    const CXTypeKind kind = scalarTypeOf(type).kind;
    return kind >= CXType_Char_U && kind <= CXType_Int128;
}

double unsignedBitsOf(CXType type) {
    const CXType scalar = scalarTypeOf(type);
    const bool isUnsigned = scalar.kind >= CXType_UInt && scalar.kind <= CXType_ULongLong;
    return isUnsigned ? 8 * static_cast<double>(clang_Type_getSizeOf(scalar)) : 0;
}

bool isPointerLike(CXType type) {
    return type.kind == CXType_Pointer || isArray(type);
}

double sizeOfValue(CXCursor cursor) {
    return static_cast<double>(std::max(1LL, clang_Type_getSizeOf(canonicalTypeOf(cursor))));
}

double elementSizeOf(CXType type) {
    const CXType element = isArray(type) ? clang_getArrayElementType(type) : clang_getPointeeType(type);
    return static_cast<double>(std::max(1LL, clang_Type_getSizeOf(element)));
}

Sketch converted(Sketch value, CXType from, CXType to) {
    if (isIntegral(to) && !isIntegral(from))
        value = applied(Sketch::Op::Truncate, std::move(value));
    if (scalarTypeOf(to).kind == CXType_UChar && scalarTypeOf(from).kind != CXType_UChar)
        value = applied(Sketch::Op::BitAnd, std::move(value), constant(255));
    return value;
}

bool isPart(CXCursor cursor) {
    if (cursor.kind != CXCursor_MemberRefExpr && cursor.kind != CXCursor_UnexposedExpr)
        return false;
    // libclang shows lanes as an unexposed expression that goes on after its child.
    const Cursors children = childrenOf(cursor);
    return children.size() == 1 && (cursor.kind == CXCursor_MemberRefExpr ||
                                    (startOf(cursor) == startOf(children[0]) && endOf(cursor) != endOf(children[0])));
}

CXCursor withoutWrappers(CXCursor cursor) {
    while (cursor.kind == CXCursor_ParenExpr || cursor.kind == CXCursor_UnexposedExpr) {
        const Cursors children = childrenOf(cursor);
        if (children.size() != 1 || isPart(cursor))
            break;
        cursor = children[0];
    }
    return cursor;
}

} // namespace kp
