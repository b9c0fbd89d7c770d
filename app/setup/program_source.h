#pragma once

#include "setup/project.h"

namespace kp {

/// The source with its options and every header that an #include names, in whichever branch: the driver may take
/// another one than Clang does.
ProgramSource programSourceOf(const Project& project);

/// Adds headers that only the preprocessor could name. False if all were there already.
bool addHeaders(ProgramSource& source, const Strings& paths, const Project& project);

/// The names that #if and its kin test and that neither the source nor its options define.
Strings testedMacrosOf(const ProgramSource& source);

} // namespace kp
