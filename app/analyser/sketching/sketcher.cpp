#include "analyser/sketching/sketcher.h"

#include "analyser/signatures.h"
#include "analyser/sketching/lowering.h"
#include "base/lists.h"

namespace kp {
namespace {

constexpr std::string_view copyPrefix = "kernelpad_flat_";

/// The function again, under another name and without macros.
std::string flatCopyOf(CXCursor function) {
    Strings parameters;
    for (int index = 0; index < clang_Cursor_getNumArguments(function); ++index) {
        const std::string type = take(clang_getTypeSpelling(clang_getArgType(clang_getCursorType(function), index)));
        parameters.push_back(fmt::format("__typeof__({}) {}", type, nameOf(clang_Cursor_getArgument(function, index))));
    }
    std::string copy = fmt::format("\n{} {} {}{}({})", isKernel(function) ? "kernel" : "",
                                   take(clang_getTypeSpelling(clang_getCursorResultType(function))), copyPrefix,
                                   nameOf(function), join(parameters, ", "));
    const std::string text = printed(function, true);
    for (std::string_view rest = std::string_view(text).substr(std::min(text.find('{'), text.size())); !rest.empty();)
        if (const std::string_view line = takeLine(rest); !trimmed(line).starts_with('#')) // Pragmas print wrongly.
            copy.append(line).push_back('\n');
    return copy;
}

std::vector<unsigned> errorOffsetsOf(const Unit& unit) {
    std::vector<unsigned> offsets;
    for (unsigned index = 0; index < clang_getNumDiagnostics(unit.handle()); ++index) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit.handle(), index);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            offsets.push_back(offsetOf(clang_getDiagnosticLocation(diagnostic)));
        clang_disposeDiagnostic(diagnostic);
    }
    return offsets;
}

/// Clang cannot always read back what it has printed, and then drops the statement.
bool hasErrorIn(CXCursor function, const std::vector<unsigned>& offsets) {
    return std::ranges::any_of(offsets, [&](unsigned at) { return at >= startOf(function) && at < endOf(function); });
}

} // namespace

std::vector<FunctionSketch> sketchesOf(const Unit& unit, const Analyse& request) {
    // libclang 15 does not name operators, and their text cannot be found inside macros. Flat copies have none.
    ProgramSource flat = request.source;
    flat.main.text += "\n";
    for (const CXCursor& function : unit.declarations())
        if (!clang_Cursor_isNull(bodyOf(function)))
            flat.main.text += flatCopyOf(function);
    const Unit copies(flat, request.target);

    Cursors functions;
    Strings names;
    for (const CXCursor& function : copies.declarations())
        if (nameOf(function).starts_with(copyPrefix) && !clang_Cursor_isNull(bodyOf(function))) {
            functions.push_back(function);
            names.push_back(nameOf(function).substr(copyPrefix.size()));
        }
    std::vector<FunctionSketch> sketches;
    int arrays = 0;
    const std::vector<unsigned> problems = errorOffsetsOf(copies);
    for (std::size_t index = 0; index < functions.size(); ++index) {
        sketches.push_back(Lowering(flat.main.text, names, arrays).function(functions[index]));
        sketches.back().name = replacedWord(names[index], mainAlias, "main");
        if (FunctionSketch& last = sketches.back(); hasErrorIn(functions[index], problems))
            last.body = sketch(Sketch::Op::Sequence, {anyUseOf(last.variables), std::move(last.body)});
    }
    return sketches;
}

} // namespace kp
