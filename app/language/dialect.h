#pragma once

#include "protocol/analysis.h"

namespace kp {

/// What makes Clang read a source as the target's compiler does.
Strings clangArgumentsFor(const ProgramSource& source, const Target& target);

/// A header that those arguments may name. It is on no disk.
const SourceText& vendorBuiltinsHeader();

/// False for Clang's own header, and for no file.
bool isUsersFile(const std::string& path);

/// Mends what Clang says of things that the target has and Clang has never heard of, and says why a built-in is
/// missing.
void fitToTarget(Messages& diagnostics, const ProgramSource& source, const Target& target);

} // namespace kp
