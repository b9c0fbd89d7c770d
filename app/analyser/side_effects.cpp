#include "analyser/side_effects.h"

#include "base/lists.h"
#include "base/text.h"

namespace kp {
namespace {

/// libclang names no operators, but prints them with macros expanded and a space on each side of an assignment.
bool assigns(std::string_view printedText) {
    const std::string_view value = printedText.substr(printedText.find('=') + 1);
    const std::array operators{
        "++", "--", " = ", "+= ", "-= ", "*= ", "/= ", "%= ", "&= ", "|= ", "^= ", "<<= ", ">>= "};
    return std::ranges::any_of(operators, [&](const char* sign) { return containsText(value, sign); });
}

/// Built-ins that act without being given a pointer to write through.
bool actsOnOthers(std::string_view name) {
    const std::array parts{"barrier", "mem_fence", "printf", "write_image", "work_group_", "sub_group_"};
    return !name.starts_with("get_") &&
           std::ranges::any_of(parts, [&](const char* part) { return containsText(name, part); });
}

/// A nested call may write to private memory: that can only belong to the function that makes it.
bool mayWriteThrough(CXCursor function, bool isNested) {
    const CXType type = canonicalTypeOf(function);
    for (int index = 0; index < clang_getNumArgTypes(type); ++index) {
        const CXType target = clang_getPointeeType(clang_getArgType(type, index));
        const std::string spelling = take(clang_getTypeSpelling(target));
        if (target.kind != CXType_Invalid && !clang_isConstQualifiedType(target) &&
            !containsText(spelling, "__constant") && !(isNested && containsText(spelling, "__private")))
            return true;
    }
    return false;
}

std::string effectOfCalls(CXCursor code, int depth) {
    std::string effect;
    forEachDescendant(code, [&](CXCursor call) {
        if (call.kind != CXCursor_CallExpr || !effect.empty())
            return;
        const CXCursor function = clang_getCursorReferenced(call);
        const CXCursor body = bodyOf(clang_getCursorDefinition(function));
        constexpr int maxDepth = 16;
        if (mayWriteThrough(function, depth > 0))
            effect = fmt::format("calls {}, which may write through a pointer that is not const", nameOf(function));
        else if (clang_Cursor_isNull(body) ? actsOnOthers(nameOf(function)) : depth == maxDepth)
            effect = "calls " + nameOf(function);
        else if (!clang_Cursor_isNull(body))
            effect = effectOfCalls(body, depth + 1);
    });
    return effect;
}

} // namespace

std::string sideEffectOf(CXCursor variable) {
    return assigns(printed(variable, true)) ? "changes a value" : effectOfCalls(variable, 0);
}

} // namespace kp
