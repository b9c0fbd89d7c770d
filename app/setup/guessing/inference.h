#pragma once

#include "protocol/analysis.h"
#include "setup/setup.h"

namespace kp {

/// The setup with all that it leaves open guessed from the source, so that it runs in bounds. Earlier guesses are made
/// anew; what the user set stays. With no steps it launches `kernel`, by default the first.
Setup completed(Setup setup, const Analysis& analysis, const std::string& kernel = {});

/// "n = 1024; global n; a float[n] random, ...", or nothing if nothing is guessed.
std::string describeGuesses(const Setup& setup);
/// Whether the user has set anything at all.
bool isAllGuessed(const Setup& setup);

} // namespace kp
