#include "analyser/instrument.h"

#include "analyser/diagnostics.h"
#include "analyser/side_effects.h"
#include "analyser/signatures.h"
#include "analyser/watch_places.h"
#include "base/lists.h"
#include "language/source_scanning.h"
#include "protocol/watch.h"

#include <map>
#include <set>

namespace kp {
namespace {

/// It reads its buffer as RecordingHeader describes.
constexpr std::string_view recorder = R"(void kernelpad_record(global uint* header, {0} value) {{
    ulong item = 0;
    for (int axis = (int)get_work_dim() - 1; axis >= 0; --axis)
        item = item * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
    if (item >= header[0])
        return;
    uint pass = header[6 + item];
    header[6 + item] = add_sat(pass, 1u);
    if (pass < header[1])
        ((global {0}*)((global char*)header + header[2]))[pass * header[0] + item] = value;
    if (pass == 0)
        for (int axis = 0; axis < 3; ++axis)
            header[3 + axis] = (uint)get_local_size(axis);
}}
)";
static_assert(sizeof(RecordingHeader) == 6 * sizeof(std::uint32_t));

struct Replacement {
    std::size_t length = 0;
    std::string text;
};
/// By file and offset, the last first.
using Edits = std::map<std::pair<std::string, std::size_t>, Replacement, std::greater<>>;

/// On one line, and unable to close the brackets that it is put between.
std::string checkedExpression(std::string_view typed) {
    std::string text = join(splitWords(typed), " ");
    if (text.empty() || closingBracketAfter("(" + text + ")", 0) != text.size() + 1 ||
        text.find_first_of(";{}#") != std::string::npos)
        refuse("{} is not one whole expression.", inQuotes(typed));
    return text;
}

Type recordedType(CXCursor probe, const std::string& expression) {
    if (const std::string effect = sideEffectOf(probe); !effect.empty())
        refuse("{} cannot be watched: it {}, and such a side effect would change the results.", inQuotes(expression),
               effect);
    const CXCursor sizeOf = childrenOf(probe).back();
    const CXType written = canonicalTypeOf(childrenOf(sizeOf).at(0));
    if (written.kind != CXType_Pointer && written.kind != CXType_Record && !isArray(written))
        return within(inQuotes(expression) + " cannot be watched", {},
                      [&] { return vectorType(typeOf(written).scalar, typeOf(written).count); });
    refuse("{} is a {}, and only scalars and vectors can be watched. Pick an element or a field.", inQuotes(expression),
           tidied(take(clang_getTypeSpelling(written))));
}

/// Has Clang read the expression at each place, and takes the first where it makes sense.
std::pair<WatchPlace, Type> settle(const Unit& original, const SourcePoint& point, const std::string& expression) {
    const Messages known = diagnosticsOf(original);
    std::string problem;
    for (const WatchPlace& place : watchPlacesAt(original, point.where)) {
        ProgramSource source = point.source;
        textIn(source, point.where.file)
            .insert(place.offset, place.codeFor(fmt::format(
                                      "({{ __typeof__(sizeof 0) kernelpad_probe = sizeof(({})); }})", expression)));
        const Unit unit(source, point.target);
        Messages errors = diagnosticsOf(unit);
        std::erase_if(errors, [&](const Message& message) {
            return message.severity != Severity::Error || std::ranges::count(known, message.text, &Message::text) > 0;
        });
        std::optional<CXCursor> probe;
        for (const CXCursor& function : unit.declarations())
            forEachDescendant(function, [&](CXCursor cursor) {
                if (cursor.kind == CXCursor_VarDecl && nameOf(cursor) == "kernelpad_probe")
                    probe = cursor;
            });
        if (errors.empty() && probe)
            return {place, recordedType(*probe, expression)};
        if (problem.empty())
            problem = errors.empty() ? "Clang cannot read the code around it" : errors.front().text;
    }
    refuse("{} cannot be watched just before line {}: {}.{}", inQuotes(expression), point.where.line, problem,
           containsText(problem, "undeclared") ? " To see what a line declares, watch on the next one." : "");
}

struct Reach {
    std::set<std::string> functions; ///< The watched one, and all that lead to it.
    std::set<std::string> called;    ///< Those among them that something calls.
};

Reach reachOf(const Unit& unit, const std::string& watched) {
    std::multimap<std::string, std::string> callers;
    for (const CXCursor& function : unit.declarations())
        forEachDescendant(function, [&](CXCursor call) {
            if (call.kind == CXCursor_CallExpr)
                callers.emplace(nameOf(call), nameOf(function));
        });
    Reach reach{{watched}};
    for (Strings pending{watched}; !pending.empty();) {
        const auto [first, last] = callers.equal_range(pending.back());
        pending.pop_back();
        for (auto call = first; call != last; ++call) {
            reach.called.insert(call->first);
            if (reach.functions.insert(call->second).second)
                pending.push_back(call->second);
        }
    }
    return reach;
}

/// OpenCL C 1.2 has no global variables, so the buffer is handed down as a last parameter.
void addParameter(const Unit& unit, CXCursor function, bool isCalled, Edits& edits) {
    const Location where = locationOf(clang_getCursorLocation(function));
    const std::string_view text = unit.textOf(where.file);
    const std::string name = tidied(nameOf(function));
    const std::size_t start = unit.offsetOf(where);
    const int count = clang_Cursor_getNumArguments(function);
    const std::size_t open = text.find_first_not_of(" \t\r\n", start + name.size());
    const std::size_t close = closingBracketAfter(text, open);
    if (!text.substr(start).starts_with(name) || close == std::string_view::npos)
        refuse("Watch must add a parameter to {}, and cannot, since a macro writes its declaration.", name);
    if (count == 0)
        edits[{where.file, open + 1}] = {close - open - 1, "global uint* kernelpad_watch"};
    else
        edits[{where.file, close}] = {0, ", global uint* kernelpad_watch"};
    if (isCalled) // The brackets keep the macro below from taking the declaration for a call.
        edits[{where.file, start}] = {name.size(), "(" + name + ")"};
}

/// Through a macro, the argument also reaches calls that stand inside the user's own macros.
std::string forwardingMacro(CXCursor function) {
    Strings arguments;
    while (std::ssize(arguments) < clang_Cursor_getNumArguments(function))
        arguments.push_back(fmt::format("kernelpad_{}", arguments.size()));
    const std::string parameters = join(arguments, ", ");
    arguments.emplace_back("kernelpad_watch");
    return fmt::format("#define {0}({1}) {0}({2})\n", nameOf(function), parameters, join(arguments, ", "));
}

std::string recorderFor(const Type& type) {
    const char* extension = type.scalar == Scalar::Double ? "cl_khr_fp64"
                            : type.scalar == Scalar::Half ? "cl_khr_fp16"
                                                          : nullptr;
    return (extension ? fmt::format("#pragma OPENCL EXTENSION {} : enable\n", extension) : "") +
           fmt::format(recorder, type.name);
}

} // namespace

Instrumented instrument(const Instrument& request) {
    const SourcePoint& point = request.point;
    const std::string expression = checkedExpression(request.expression);
    const Unit unit(point.source, point.target);
    const auto [place, type] = settle(unit, point, expression);
    const Reach reach = reachOf(unit, place.function);

    Instrumented copy{point.source, type};
    Edits edits;
    // The added line break must not change __LINE__.
    const std::string_view before = unit.textOf(point.where.file).substr(0, place.offset);
    edits[{point.where.file, place.offset}] = {
        0, place.codeFor(fmt::format("kernelpad_record(kernelpad_watch, ({}))", expression)) +
               fmt::format("#line {}\n", std::ranges::count(before, '\n') + 1)};
    std::set<std::string> macros;
    for (const CXCursor& function : unit.declarations()) {
        if (function.kind != CXCursor_FunctionDecl || !reach.functions.contains(nameOf(function)))
            continue;
        const bool isCalled = reach.called.contains(nameOf(function));
        addParameter(unit, function, isCalled, edits);
        if (isCalled)
            macros.insert(forwardingMacro(function));
        if (isKernel(function))
            copy.kernels.push_back(tidied(nameOf(function)));
    }
    for (const auto& [at, edit] : edits)
        textIn(copy.source, at.first).replace(at.second, edit.length, edit.text);
    copy.source.main.text.insert(0, recorderFor(type) + join({macros.begin(), macros.end()}, "") + "#line 1\n");
    return copy;
}

} // namespace kp
