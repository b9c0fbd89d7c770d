#pragma once

#include "runner/memory/workspace.h"

namespace kp {

Survey survey(const Workspace& workspace, const SurveyBuffer& request);
Fingerprint fingerprint(const Workspace& workspace, const FingerprintBuffer& request);

} // namespace kp
