#include "analyser/unit.h"

#include "base/lists.h"

#include <array>

namespace kp {
namespace {

/// Options that only steer code generation mean nothing here, and a vendor's own would be errors.
bool changesMeaning(const std::string& option) {
    return option.starts_with("-D") || option.starts_with("-U") || option.starts_with("-cl-std=") ||
           contains(std::array{"-w", "-cl-fast-relaxed-math", "-cl-single-precision-constant"}, option);
}

Strings argumentsFor(const ProgramSource& source, const Target& target) {
    Strings arguments{"-x",
                      "cl",
                      "-cl-std=CL1.2",
                      "-target",
                      target.addressBits == 32 ? "spir" : "spir64",
                      "-U__SPIR__",
                      "-U__IMAGE_SUPPORT__",
                      "-isystem",
                      CLANG_HEADER_DIR,
                      "-Xclang",
                      "-cl-ext=-all,+" + join(target.extensions, ",+"),
                      fmt::format("-D__OPENCL_VERSION__={}", target.version)};
    if (target.images)
        arguments.emplace_back("-D__IMAGE_SUPPORT__=1");
    for (const std::string& folder : source.includeFolders)
        arguments.push_back("-I" + folder);
    std::ranges::copy_if(optionsWithMainAlias(source), std::back_inserter(arguments), changesMeaning);
    return arguments;
}

bool isClangs(CXCursor declaration) {
    const std::string file = locationOf(clang_getCursorLocation(declaration)).file;
    return file.empty() || file.ends_with("/opencl-c-base.h");
}

} // namespace

Unit::Unit(const ProgramSource& source, const Target& target) {
    static CXIndex index = clang_createIndex(0, 0);
    const Strings arguments = argumentsFor(source, target);
    const auto pointers = mapped(arguments, [](const std::string& word) { return word.c_str(); });
    const auto unsaved = [](const SourceText& file) {
        return CXUnsavedFile{file.path.c_str(), file.text.data(), file.text.size()};
    };
    std::vector<CXUnsavedFile> files = mapped(source.headers, unsaved);
    files.push_back(unsaved(source.main));

    if (clang_parseTranslationUnit2(index, source.main.path.c_str(), pointers.data(), static_cast<int>(pointers.size()),
                                    files.data(), static_cast<unsigned>(files.size()), CXTranslationUnit_KeepGoing,
                                    &m_unit) != CXError_Success)
        refuse("Clang could not read the source{}.",
               source.options.empty() ? "" : " with the options " + join(source.options, " "));
    m_declarations = childrenOf(clang_getTranslationUnitCursor(m_unit));
    std::erase_if(m_declarations, isClangs);
}

Unit::~Unit() {
    clang_disposeTranslationUnit(m_unit);
}

Messages Unit::diagnostics() const {
    constexpr unsigned maxMessages = 200;
    Messages messages;
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(m_unit);
    for (unsigned index = 0; index < std::min(clang_getNumDiagnosticsInSet(all), maxMessages); ++index) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, index);
        const CXDiagnosticSeverity severity = clang_getDiagnosticSeverity(diagnostic);
        if (severity >= CXDiagnostic_Warning)
            messages.push_back({severity == CXDiagnostic_Warning ? Severity::Warning : Severity::Error,
                                replacedWord(take(clang_getDiagnosticSpelling(diagnostic)), mainAlias, "main"),
                                locationOf(clang_getDiagnosticLocation(diagnostic))});
    }
    return messages;
}

Strings Unit::includedFiles() const {
    Strings files;
    clang_getInclusions(
        m_unit,
        [](CXFile file, CXSourceLocation*, unsigned depth, CXClientData list) {
            const std::string name = take(clang_getFileName(file));
            if (depth > 0 && !name.ends_with("/opencl-c-base.h"))
                static_cast<Strings*>(list)->push_back(name);
        },
        &files);
    return files;
}

} // namespace kp
