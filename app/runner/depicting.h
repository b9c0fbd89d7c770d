#pragma once

#include "runner/memory/workspace.h"

namespace kp {

Depict::Reply depict(const Workspace& workspace, const Depict& request, Bytes& bulk);
PointAt::Reply pointAt(const Workspace& workspace, const PointAt& request);

} // namespace kp
