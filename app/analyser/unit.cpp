#include "analyser/unit.h"

#include "base/files.h"
#include "base/lists.h"
#include "language/dialect.h"

namespace kp {
namespace {

[[noreturn]] void refuseFile(const std::string& path) {
    refuse("The source does not include {}.", path);
}

bool isClangs(CXCursor declaration) {
    return !isUsersFile(locationOf(clang_getCursorLocation(declaration)).file);
}

} // namespace

std::vector<CXUnsavedFile> unsavedFilesOf(const ProgramSource& source) {
    const auto unsaved = [](const SourceText& file) {
        return CXUnsavedFile{file.path.c_str(), file.text.data(), file.text.size()};
    };
    std::vector<CXUnsavedFile> files = mapped(source.headers, unsaved);
    files.push_back(unsaved(vendorBuiltinsHeader()));
    files.push_back(unsaved(source.main));
    return files;
}

std::string& textIn(ProgramSource& source, const std::string& path) {
    const auto header = std::ranges::find(source.headers, path, &SourceText::path);
    if (path != source.main.path && header == source.headers.end())
        refuseFile(path);
    return path == source.main.path ? source.main.text : header->text;
}

Unit::Unit(const ProgramSource& source, const Target& target, Macros macros) {
    static CXIndex index = clang_createIndex(0, 0);
    const Strings arguments = clangArgumentsFor(source, target);
    const auto pointers = mapped(arguments, [](const std::string& word) { return word.c_str(); });
    std::vector<CXUnsavedFile> files = unsavedFilesOf(source);
    const unsigned flags =
        CXTranslationUnit_KeepGoing | (macros == Macros::Kept ? CXTranslationUnit_DetailedPreprocessingRecord : 0);

    if (clang_parseTranslationUnit2(index, source.main.path.c_str(), pointers.data(), static_cast<int>(pointers.size()),
                                    files.data(), static_cast<unsigned>(files.size()), flags,
                                    &m_unit) != CXError_Success)
        refuse("Clang could not read the source{}.",
               source.options.empty() ? "" : " with the options " + join(source.options, " "));
    m_declarations = childrenOf(clang_getTranslationUnitCursor(m_unit));
    std::erase_if(m_declarations, isClangs);
}

Unit::~Unit() {
    clang_disposeTranslationUnit(m_unit);
}

CXFile Unit::fileAt(const std::string& path) const {
    CXFile file = clang_getFile(m_unit, path.c_str());
    if (!file || !clang_getFileContents(m_unit, file, nullptr))
        refuseFile(path);
    return file;
}

std::string_view Unit::textOf(CXFile file) const {
    std::size_t size = 0;
    const char* text = clang_getFileContents(m_unit, file, &size);
    return {text, size};
}

std::size_t Unit::offsetOf(const Location& where) const {
    const std::string_view text = textOf(where.file);
    std::string_view rest = text;
    int line = 1;
    for (; line < where.line && rest.find_first_of("\r\n") != std::string_view::npos; ++line)
        takeLine(rest);
    if (line != where.line)
        refuse("{} has no line {}.", Path(where.file).filename().string(), where.line);
    const std::size_t start = text.size() - rest.size();
    return start + std::min<std::size_t>(std::max(where.column, 1) - 1, takeLine(rest).size());
}

CXCursor Unit::cursorAt(const std::string& path, std::size_t offset) const {
    return clang_getCursor(m_unit, clang_getLocationForOffset(m_unit, fileAt(path), static_cast<unsigned>(offset)));
}

Strings Unit::includedFiles() const {
    Strings files;
    clang_getInclusions(
        m_unit,
        [](CXFile file, CXSourceLocation*, unsigned depth, CXClientData list) {
            const std::string name = take(clang_getFileName(file));
            if (depth > 0 && isUsersFile(name))
                static_cast<Strings*>(list)->push_back(name);
        },
        &files);
    return files;
}

} // namespace kp
