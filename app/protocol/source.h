#pragma once

#include "base/text.h"

namespace kp {

struct SourceText {
    std::string path; ///< Absolute.
    std::string text;

    bool operator==(const SourceText&) const = default;
};

/// Everything that a compiler reads, so that nothing else can make a build stale.
struct ProgramSource {
    SourceText main;
    std::vector<SourceText> headers;
    Strings includeFolders; ///< Absolute; the source's own comes first.
    Strings options;        ///< One word each, without -I; defines are "-DNAME=VALUE".

    bool operator==(const ProgramSource&) const = default;
};

/// The version that -cl-std names, as in __OPENCL_C_VERSION__; for C++, that of the OpenCL C that it builds on.
std::optional<int> languageChosenBy(const Strings& options);
/// "-cl-std=CL2.0" for 200.
std::string optionChoosing(int language);
/// "2.0" for 200.
std::string versionText(int version);

/// Compilers refuse a kernel named main, so it is renamed by a macro, which leaves the text and its lines alone.
inline constexpr std::string_view mainAlias = "kernelpad_main";

/// The options, with that macro if the source needs it.
Strings optionsWithMainAlias(const ProgramSource& source);

} // namespace kp
