#pragma once

#include "document/models/source_model.h"

namespace kp {

/// How a run ended. `onDevice` is " on DEVICE".
Notice noticeOf(const Outcome& outcome, const QString& onDevice);
/// The first line of the first error; empty if there is none.
QString firstErrorLine(const Outcome& outcome);

} // namespace kp
