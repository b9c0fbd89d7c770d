#pragma once

#include "document/models/source_model.h"

namespace kp {

/// Checks a source. The findings are among its results.
void check(SourceModel& source, bool isQuick);

} // namespace kp
