#pragma once

#include "base/failure.h"
#include "base/files.h"
#include "base/text.h"

// Each *_fuzzer.cpp defines the first two; fuzzer.cpp hands them to libFuzzer.

namespace kp {

/// Sound inputs to start from.
Strings seedInputs();
/// Reads `bytes`. It may refuse them with a Failure; anything else that goes wrong is a finding.
void feed(std::string_view bytes);

/// Makes a finding of what does not hold.
void demand(bool holds);
/// A file in the fuzzer's temporary folder.
Path scratchFile(const std::string& name);
/// As writeFile(), without waiting for the disk.
void writeQuickly(const Path& path, std::string_view bytes);

} // namespace kp
