#pragma once

#include "analyser/cursors.h"
#include "protocol/signature.h"

namespace kp {

/// The family of a read_image or write_image function; nothing for any other name.
std::optional<Pixels> pixelsOfBuiltin(std::string_view name);

/// That of the calls which are made on an image parameter, in its function or in any that it is passed on to.
std::optional<Pixels> pixelsOfParameter(CXCursor function, unsigned position);

} // namespace kp
