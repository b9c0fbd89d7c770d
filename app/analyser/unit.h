#pragma once

#include "analyser/cursors.h"
#include "protocol/analysis.h"

namespace kp {

/// A source as Clang has parsed it.
class Unit {
public:
    enum class Macros { Forgotten, Kept };

    Unit(const ProgramSource& source, const Target& target, Macros macros = Macros::Forgotten);
    Unit(const Unit&) = delete;
    ~Unit();

    /// Those of the source and its headers, without Clang's own.
    const Cursors& declarations() const { return m_declarations; }
    Strings includedFiles() const;
    CXTranslationUnit handle() const { return m_unit; }

    std::string_view textOf(CXFile file) const;
    /// These three refuse a file that the source does not include.
    std::string_view textOf(const std::string& path) const { return textOf(fileAt(path)); }
    /// In the file's text. Refuses a line that the file does not have.
    std::size_t offsetOf(const Location& where) const;
    CXCursor cursorAt(const std::string& path, std::size_t offset) const;

private:
    CXFile fileAt(const std::string& path) const;

    CXTranslationUnit m_unit = nullptr;
    Cursors m_declarations;
};

/// They point into `source`.
std::vector<CXUnsavedFile> unsavedFilesOf(const ProgramSource& source);
/// The text of the source or of one of its headers, to change.
std::string& textIn(ProgramSource& source, const std::string& path);

} // namespace kp
