#pragma once

#include "base/failure.h"

#include <functional>

namespace kp {

/// The errors, warnings and notes in a driver's build log. `fileOf` turns the driver's name for a file into the user's,
/// or into nothing if the file is the driver's own.
Messages parseBuildLog(std::string_view log, const std::function<std::string(std::string_view)>& fileOf);

} // namespace kp
