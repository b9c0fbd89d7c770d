#include "analyser/completion.h"

#include "analyser/diagnostics.h"
#include "analyser/symbols.h"
#include "base/lists.h"
#include "language/builtins.h"
#include "language/source_scanning.h"

#include <memory>
#include <set>
#include <span>

namespace kp {
namespace {

using Kind = Completion::Kind;

Kind kindOf(CXCursorKind cursor) {
    switch (cursor) {
    case CXCursor_VarDecl:
    case CXCursor_ParmDecl: return Kind::Variable;
    case CXCursor_FieldDecl: return Kind::Field;
    case CXCursor_FunctionDecl: return Kind::Function;
    case CXCursor_MacroDefinition: return Kind::Macro;
    case CXCursor_EnumConstantDecl: return Kind::Constant;
    case CXCursor_NotImplemented: return Kind::Keyword;
    default: return Kind::Type;
    }
}

Completion completionOf(const CXCompletionResult& result) {
    Completion completion{.kind = kindOf(result.CursorKind)};
    std::string call;
    for (unsigned index = 0; index < clang_getNumCompletionChunks(result.CompletionString); ++index) {
        const CXCompletionChunkKind kind = clang_getCompletionChunkKind(result.CompletionString, index);
        const std::string text = tidied(take(clang_getCompletionChunkText(result.CompletionString, index)));
        (kind == CXCompletionChunk_ResultType ? completion.detail : call) += text;
        if (kind == CXCompletionChunk_TypedText)
            completion.name = text;
    }
    if (completion.kind == Kind::Function || (completion.kind == Kind::Macro && call != completion.name))
        completion.detail = trimmed(completion.detail + " " + call);
    return completion;
}

/// Clang's own proposals. It has none for built-in functions and swizzles.
std::vector<Completion> proposals(const Unit& unit, const ProgramSource& source, const Location& where,
                                  bool& takesValue) {
    std::vector<CXUnsavedFile> files = unsavedFilesOf(source);
    const std::unique_ptr<CXCodeCompleteResults, decltype(&clang_disposeCodeCompleteResults)> results(
        clang_codeCompleteAt(unit.handle(), where.file.c_str(), where.line, where.column, files.data(),
                             static_cast<unsigned>(files.size()), CXCodeComplete_IncludeMacros),
        clang_disposeCodeCompleteResults);
    if (!results)
        return {};
    takesValue = clang_codeCompleteGetContexts(results.get()) & CXCompletionContext_AnyValue;
    return mapped(std::span(results->Results, results->NumResults), completionOf);
}

/// The lanes of the vector before the dot; 0 if it is none. A half-typed statement leaves no syntax tree, but Clang
/// still complains of a swizzle that no vector has, and names the type as it does.
std::size_t lanesBefore(SourcePoint point, std::size_t start, std::size_t end) {
    textIn(point.source, point.where.file).replace(start, end - start, "sFFFFF ");
    for (const Message& message : diagnosticsOf(Unit(point.source, point.target))) {
        if (message.where.line != point.where.line || !message.text.starts_with("vector component access"))
            continue;
        if (containsText(message.text, "invalid length 5"))
            return 16;
        // "... 'float4' (vector of 4 'float' values)", or "... 'real4' (aka 'float4')"
        Strings words = splitWords(replaced(message.text, "'", " "));
        std::ranges::reverse(words);
        for (const std::string& word : words) {
            if (const auto count = parseCount(word))
                return *count;
            if (const auto type = builtinType(word); type && type->count > 1)
                return type->count;
        }
    }
    return 0;
}

std::vector<Completion> swizzlesOf(std::size_t lanes) {
    std::vector<Completion> swizzles;
    const auto add = [&](std::string name, std::string detail) {
        swizzles.push_back({std::move(name), Kind::Swizzle, std::move(detail)});
    };
    const std::string letters = std::string("xyzw").substr(0, lanes <= 4 ? lanes : 0);
    for (std::size_t lane = 0; lane < letters.size(); ++lane)
        add(letters.substr(lane, 1), fmt::format("lane {}", lane));
    for (std::size_t count = 2; count <= letters.size(); ++count)
        add(letters.substr(0, count), fmt::format("the first {} lanes", count));
    for (std::size_t lane = 0; lane < lanes; ++lane)
        add(fmt::format("s{:x}", lane), fmt::format("lane {}", lane));
    add("lo", "the lower half");
    add("hi", "the upper half");
    add("even", "the even lanes");
    add("odd", "the odd lanes");
    return swizzles;
}

} // namespace

std::vector<Completion> completionsAt(const SourcePoint& point) {
    const Unit unit(point.source, point.target);
    const std::string_view text = unit.textOf(point.where.file);
    const std::size_t end = unit.offsetOf(point.where);
    const std::size_t start = wordStartAt(text, end);
    const std::string typed = lowerCase(text.substr(start, end - start));
    Location where = point.where;
    where.column -= static_cast<int>(typed.size());

    bool takesValue = false;
    std::vector<Completion> all = proposals(unit, point.source, where, takesValue);
    if (const std::string_view before = trimmed(text.substr(0, start));
        before.ends_with('.') || before.ends_with("->")) {
        std::erase_if(all, [](const Completion& completion) { return completion.kind != Kind::Field; });
        if (const std::size_t lanes = all.empty() ? lanesBefore(point, start, end) : 0)
            all = swizzlesOf(lanes);
    } else if (takesValue) {
        for (const Builtin& builtin : builtins())
            all.push_back({builtin.name, Kind::Builtin, builtin.signature, builtin.description});
    }
    // Once a built-in has been called, Clang lists its overloads as if they were the user's.
    const std::vector<FunctionInfo> own = functionsOf(unit);
    std::erase_if(all, [&](const Completion& completion) {
        return !lowerCase(completion.name).starts_with(typed) || (typed.empty() && completion.name.starts_with('_')) ||
               (completion.kind == Kind::Function && !findNamed(own, completion.name));
    });
    std::ranges::stable_sort(all, {}, [](const Completion& completion) {
        return std::pair(completion.kind, completion.kind == Kind::Swizzle ? std::string_view() : completion.name);
    });
    std::set<std::string> seen;
    std::erase_if(all, [&](const Completion& completion) { return !seen.insert(completion.name).second; });
    return all;
}

} // namespace kp
