#pragma once

#include "instrumenter/tokens.h"
#include "protocol/probes.h"

namespace kp {

/// Something that Clang could not read.
struct ReadingError {
    clang::SourceLocation place;
    std::string text;
};

/// The copy of a program that has been read: its types and variables as they stand, and the functions that `kernels`
/// need with probes. A function that cannot have any goes in as it stands, and is listed as unchecked.
ProbedProgram writeProgram(const clang::ASTContext& context, Tokens& tokens, const std::vector<ReadingError>& errors,
                           const Strings& kernels);

} // namespace kp
