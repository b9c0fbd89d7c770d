#include "analyser/cursors.h"

#include "protocol/source.h"

#include <filesystem>

namespace kp {

std::string take(CXString string) {
    const char* text = clang_getCString(string);
    std::string copy = text ? text : "";
    clang_disposeString(string);
    return copy;
}

std::string nameOf(CXCursor cursor) {
    return take(clang_getCursorSpelling(cursor));
}

Cursors childrenOf(CXCursor cursor) {
    Cursors children;
    clang_visitChildren(
        cursor,
        [](CXCursor child, CXCursor, CXClientData list) {
            static_cast<Cursors*>(list)->push_back(child);
            return CXChildVisit_Continue;
        },
        &children);
    return children;
}

Cursors fieldsOf(CXType record) {
    Cursors fields;
    clang_Type_visitFields(
        record,
        [](CXCursor field, CXClientData list) {
            static_cast<Cursors*>(list)->push_back(field);
            return CXVisit_Continue;
        },
        &fields);
    return fields;
}

void forEachDescendant(CXCursor cursor, std::function<void(CXCursor)> visit) {
    clang_visitChildren(
        cursor,
        [](CXCursor child, CXCursor, CXClientData function) {
            (*static_cast<decltype(visit)*>(function))(child);
            return CXChildVisit_Recurse;
        },
        &visit);
}

std::string tidied(std::string_view spelling) {
    std::string text = replacedWord(
        replaced(replaced(replaced(spelling, "__generic ", ""), "__private ", ""), "__private", ""), mainAlias, "main");
    for (const std::string word : {"global", "local", "constant", "read_only", "write_only", "read_write"})
        text = replacedWord(text, "__" + word, word);
    return text.ends_with(" *") ? text.substr(0, text.size() - 2) + "*" : text;
}

CXType canonicalTypeOf(CXCursor cursor) {
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

std::string printed(CXCursor declaration, bool withBody) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, !withBody);
    std::string text = take(clang_getCursorPrettyPrinted(declaration, policy));
    clang_PrintingPolicy_dispose(policy);
    return text;
}

CXCursor bodyOf(CXCursor function) {
    if (function.kind == CXCursor_FunctionDecl)
        for (const CXCursor& child : childrenOf(function))
            if (child.kind == CXCursor_CompoundStmt)
                return child;
    return clang_getNullCursor();
}

std::string pathOf(CXFile file) {
    return std::filesystem::path(take(clang_getFileName(file))).lexically_normal();
}

Location locationOf(CXSourceLocation location) {
    CXFile file = nullptr;
    unsigned line = 0;
    unsigned column = 0;
    clang_getFileLocation(location, &file, &line, &column, nullptr);
    if (!file)
        return {};
    return {pathOf(file), static_cast<int>(line), static_cast<int>(column)};
}

unsigned offsetOf(CXSourceLocation location) {
    unsigned offset = 0;
    clang_getExpansionLocation(location, nullptr, nullptr, nullptr, &offset);
    return offset;
}

unsigned startOf(CXCursor cursor) {
    return offsetOf(clang_getRangeStart(clang_getCursorExtent(cursor)));
}

unsigned endOf(CXCursor cursor) {
    return offsetOf(clang_getRangeEnd(clang_getCursorExtent(cursor)));
}

bool isArray(CXType type) {
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray;
}

bool isVector(CXType type) {
    return type.kind == CXType_ExtVector || type.kind == CXType_Vector;
}

bool isImage(CXType type) {
    return type.kind >= CXType_OCLImage1dRO && type.kind <= CXType_OCLImage3dRW;
}

} // namespace kp
