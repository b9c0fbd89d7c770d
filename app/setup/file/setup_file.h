#pragma once

#include "setup/setup.h"

namespace kp {

/// `path` is only for messages.
Setup parseSetup(std::string_view text, const Path& path);

/// The setup as a file's text. Whatever it shares with `original`, the text that it was read from, stays as it was
/// typed: comments, order and spelling.
std::string setupText(const Setup& setup, std::string_view original = {});

} // namespace kp
