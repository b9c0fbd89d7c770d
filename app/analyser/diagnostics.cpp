#include "analyser/diagnostics.h"

namespace kp {
namespace {

/// The length of the name or number at a place; 1 for anything else.
int wordLengthAt(const Unit& unit, CXSourceLocation location) {
    CXFile file = nullptr;
    unsigned offset = 0;
    clang_getFileLocation(location, &file, nullptr, nullptr, &offset);
    const std::string_view text = unit.textOf(file).substr(offset);
    const bool isNumber =
        !text.empty() && (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1])));
    std::size_t length = 0;
    const auto continuesNumber = [&] {
        return text[length] == '.' ||
               ((text[length] == '-' || text[length] == '+') && containsText("eEpP", text.substr(length - 1, 1)));
    };
    while (length < text.size() && (isWordCharacter(text[length]) || (isNumber && continuesNumber())))
        ++length;
    return std::max(1, static_cast<int>(length));
}

void addRange(Message& message, const Unit& unit, CXDiagnostic diagnostic) {
    message.start = message.end = message.where;
    message.end.column += wordLengthAt(unit, clang_getDiagnosticLocation(diagnostic));
    for (unsigned index = 0; index < clang_getDiagnosticNumRanges(diagnostic); ++index) {
        const CXSourceRange range = clang_getDiagnosticRange(diagnostic, index);
        const Location start = locationOf(clang_getRangeStart(range));
        const Location end = locationOf(clang_getRangeEnd(range));
        if (start.file == message.where.file && start.line <= message.where.line && end.line >= message.where.line) {
            message.start = std::min(message.start, start);
            message.end = std::max(message.end, end);
        }
    }
}

std::string labelOf(const std::vector<TextEdit>& edits) {
    const TextEdit& edit = edits.front();
    if (edits.size() > 1)
        return "Apply Clang's fix";
    return edit.text.empty() ? "Remove it"
                             : (edit.start == edit.end ? "Insert " : "Change to ") + inQuotes(trimmed(edit.text));
}

/// All of one diagnostic's fix-its make one change. Without a label, it is named after what it does.
void addFix(Message& message, CXDiagnostic diagnostic, const std::string& label) {
    std::vector<TextEdit> edits;
    for (unsigned index = 0; index < clang_getDiagnosticNumFixIts(diagnostic); ++index) {
        CXSourceRange range;
        std::string text = take(clang_getDiagnosticFixIt(diagnostic, index, &range));
        edits.push_back(
            {locationOf(clang_getRangeStart(range)), locationOf(clang_getRangeEnd(range)), std::move(text)});
    }
    std::ranges::stable_sort(edits, {}, &TextEdit::start);
    std::ranges::reverse(edits);
    if (!edits.empty() && edits.back().start.line > 0)
        message.fixes.push_back({label.empty() ? labelOf(edits) : label, Fix::EditText{edits}});
}

void addNotes(Message& message, CXDiagnostic diagnostic) {
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned index = 0; index < clang_getNumDiagnosticsInSet(notes); ++index) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, index);
        const std::string text = take(clang_getDiagnosticSpelling(note));
        addFix(message, note, upperCase(text.substr(0, 1)) + text.substr(1));
        const Location where = locationOf(clang_getDiagnosticLocation(note));
        if (message.related.line == 0 && where != message.where && isUsersFile(where.file))
            message.related = where;
    }
}

/// Clang has no fix-it for a double literal on a device without doubles.
void offerFloatSuffix(Message& message, const Unit& unit, CXDiagnostic diagnostic) {
    if (!message.text.starts_with("double precision constant"))
        return;
    const std::string_view literal = unit.textOf(message.where.file).substr(unit.offsetOf(message.where));
    Location end = message.where;
    end.column += wordLengthAt(unit, clang_getDiagnosticLocation(diagnostic));
    if (!literal.empty() && (isDigit(literal[0]) || literal[0] == '.'))
        message.fixes.push_back({"Add the suffix f", Fix::EditText{{{end, end, "f"}}}});
}

} // namespace

Messages diagnosticsOf(const Unit& unit) {
    constexpr unsigned maxMessages = 200;
    Messages messages;
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit.handle());
    for (unsigned index = 0; index < std::min(clang_getNumDiagnosticsInSet(all), maxMessages); ++index) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, index);
        const CXDiagnosticSeverity severity = clang_getDiagnosticSeverity(diagnostic);
        if (severity < CXDiagnostic_Warning)
            continue;
        Message message{severity == CXDiagnostic_Warning ? Severity::Warning : Severity::Error,
                        replacedWord(take(clang_getDiagnosticSpelling(diagnostic)), mainAlias, "main"),
                        locationOf(clang_getDiagnosticLocation(diagnostic))};
        if (message.where.line > 0) {
            addRange(message, unit, diagnostic);
            addFix(message, diagnostic, "");
            addNotes(message, diagnostic);
            offerFloatSuffix(message, unit, diagnostic);
        }
        messages.push_back(std::move(message));
    }
    return messages;
}

} // namespace kp
