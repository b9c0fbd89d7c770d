#pragma once

#include "data/scalar.h"

#include <optional>
#include <string>

// What the name of a scalar says about it.

namespace kp {

/// A value that suits a scalar of this name, if the name says what it is for.
std::optional<std::string> usualValueOf(const std::string& text, Scalar scalar);

/// Some short names are sizes only if they go into an index.
bool isNamedAsSize(const std::string& text, bool isInIndex);
bool isNamedAsBinCount(const std::string& name);
bool isNamedAsGroupSize(const std::string& name);

} // namespace kp
