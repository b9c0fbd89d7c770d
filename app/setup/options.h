#pragma once

#include "base/text.h"

namespace kp {

struct BuildOptions {
    Strings words;          ///< No word holds a space or a double quote, so no driver can split it into others.
    Strings includeFolders; ///< As typed after -I.
};

/// Unless `allowAny` is set, refuses options that could make a compiler touch files or load code.
BuildOptions parseOptions(std::string_view typed, bool allowAny);

/// Adds "-DNAME=VALUE", spelled so that the preprocessor gets `value` whatever it holds.
void addDefine(Strings& words, std::string_view name, std::string_view value);

} // namespace kp
