#include "analyser/symbols.h"

#include "analyser/signatures.h"
#include "base/lists.h"
#include "language/builtins.h"
#include "language/source_scanning.h"

#include <span>

namespace kp {
namespace {

std::string spellingOf(CXType type) {
    return tidied(take(clang_getTypeSpelling(type)));
}

/// "float tile[4]".
std::string declarationOf(CXType type, const std::string& name) {
    std::string text = spellingOf(type);
    return name.empty() ? text : text.insert(std::min(text.find('['), text.size()), " " + name);
}

std::string signatureOf(CXCursor function) {
    Strings parameters;
    for (int index = 0; index < clang_Cursor_getNumArguments(function); ++index) {
        const CXCursor parameter = clang_Cursor_getArgument(function, index);
        parameters.push_back(declarationOf(clang_getCursorType(parameter), nameOf(parameter)));
    }
    return fmt::format("{} {}({})", spellingOf(clang_getCursorResultType(function)), tidied(nameOf(function)),
                       join(parameters, ", "));
}

std::string describeSize(CXType written) {
    const CXType type = clang_getCanonicalType(written);
    if (type.kind == CXType_Pointer) {
        const std::string target = describeSize(clang_getPointeeType(type));
        return target.empty() ? "" : "points to " + target;
    }
    const long long size =
        type.kind == CXType_Void || type.kind == CXType_Invalid || isImage(type) ? -1 : clang_Type_getSizeOf(type);
    if (size < 0)
        return {};
    std::string plain = spellingOf(type);
    if (isVector(type))
        plain = vectorType(typeOf(type).scalar, typeOf(type).count).name;
    const bool addsNothing = containsText(spellingOf(written), plain) || containsText(plain, "__attribute__");
    return fmt::format("{}{}, aligned to {}", addsNothing ? "" : plain + ": ", counted(size, "byte"),
                       clang_Type_getAlignOf(type));
}

std::string macroText(const Unit& unit, CXCursor macro) {
    CXToken* tokens = nullptr;
    unsigned count = 0;
    clang_tokenize(unit.handle(), clang_getCursorExtent(macro), &tokens, &count);
    std::string text = "#define";
    unsigned end = 0;
    for (const CXToken& token : std::span(tokens, count)) {
        const CXSourceRange extent = clang_getTokenExtent(unit.handle(), token);
        text += (offsetOf(clang_getRangeStart(extent)) > end ? " " : "") +
                take(clang_getTokenSpelling(unit.handle(), token));
        end = offsetOf(clang_getRangeEnd(extent));
    }
    clang_disposeTokens(unit.handle(), tokens, count);
    return text;
}

Symbol describe(const Unit& unit, CXCursor declaration) {
    const CXType type = clang_getCursorType(declaration);
    Symbol symbol{tidied(nameOf(declaration))};
    if (const Location where = locationOf(clang_getCursorLocation(declaration)); isUsersFile(where.file))
        symbol.definition = where;
    if (declaration.kind == CXCursor_MacroDefinition) {
        symbol.declaration = macroText(unit, declaration);
    } else if (declaration.kind == CXCursor_FunctionDecl) {
        symbol.declaration = signatureOf(declaration);
    } else if (declaration.kind == CXCursor_EnumConstantDecl) {
        symbol.declaration = fmt::format("{} = {}", symbol.name, clang_getEnumConstantDeclValue(declaration));
    } else {
        const bool isValue =
            contains(std::array{CXCursor_VarDecl, CXCursor_ParmDecl, CXCursor_FieldDecl}, declaration.kind);
        symbol.declaration = declarationOf(type, isValue ? symbol.name : "");
        symbol.description = describeSize(type);
        if (const long long bits = clang_Cursor_getOffsetOfField(declaration); bits >= 0)
            symbol.description += fmt::format(", at offset {}", bits / 8);
    }
    return symbol;
}

} // namespace

std::vector<FunctionInfo> functionsOf(const Unit& unit) {
    std::vector<FunctionInfo> functions;
    for (const CXCursor& declaration : unit.declarations())
        if (declaration.kind == CXCursor_FunctionDecl)
            functions.push_back({tidied(nameOf(declaration)), signatureOf(declaration)});
    return functions;
}

std::optional<Symbol> findSymbol(const SourcePoint& point) {
    const Unit unit(point.source, point.target, Unit::Macros::Kept);
    const std::string_view text = unit.textOf(point.where.file);
    const std::size_t offset = unit.offsetOf(point.where);
    const std::size_t start = wordStartAt(text, offset);
    const std::string word(text.begin() + start, std::find_if_not(text.begin() + offset, text.end(), isWordCharacter));
    const CXCursor cursor = unit.cursorAt(point.where.file, start);
    if (CXFile header = cursor.kind == CXCursor_InclusionDirective ? clang_getIncludedFile(cursor) : nullptr)
        return Symbol{nameOf(cursor), pathOf(header), "", {pathOf(header), 1, 1}};

    const CXCursor definition = clang_getCursorDefinition(cursor);
    const CXCursor declaration = clang_Cursor_isNull(definition) ? clang_getCursorReferenced(cursor) : definition;
    const bool isNamed = isIdentifier(word) && !clang_Cursor_isNull(declaration) && tidied(nameOf(declaration)) == word;
    // Clang declares a built-in function at its first use, and gives it no body.
    const bool isOwn = isNamed && !clang_Cursor_isNull(definition) &&
                       isUsersFile(locationOf(clang_getCursorLocation(definition)).file);
    const bool isCode = clang_isExpression(cursor.kind) || cursor.kind == CXCursor_MacroExpansion;
    if (const Builtin* builtin = isOwn || !isCode ? nullptr : findBuiltin(word))
        return Symbol{word, builtin->signature, builtin->description};
    if (isNamed)
        return describe(unit, declaration);
    if (const CXType type = clang_getCursorType(cursor);
        !word.empty() && clang_isExpression(cursor.kind) && !describeSize(type).empty())
        return Symbol{word, spellingOf(type), describeSize(type)};
    return std::nullopt;
}

} // namespace kp
