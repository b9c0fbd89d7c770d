#pragma once

#include "runner/memory/workspace.h"

namespace kp {

Depict::Reply depict(const Workspace& workspace, const Depict& request, Bytes& bulk);
PointAt::Reply pointAt(const Workspace& workspace, const PointAt& request);

/// In the buffers that the steps write, taken in the setup's order.
std::optional<FirstNaN> firstNaN(const Workspace& workspace);

} // namespace kp
