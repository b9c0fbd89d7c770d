#pragma once

#include "base/text.h"

namespace kp {

struct Builtin {
    std::string name;
    std::string signature;
    std::string description;
};

/// OpenCL C's built-in functions, sorted by name, from resources/builtins.txt.
const std::vector<Builtin>& builtins();
/// Null if there is none.
const Builtin* findBuiltin(std::string_view name);

} // namespace kp
