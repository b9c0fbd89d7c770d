#pragma once

#include "ui/setup/setup_rows.h"

namespace kp {

/// The rows that edit [sweep]: the values to try for each define and constant, and the conditions.
Rows sweepRows(const SetupView& view);

} // namespace kp
