#pragma once

#include "ui/buffers/buffer_table.h"

class QWidget;

namespace kp {

/// Puts off painting `window` until `table` has a run's results, but for half a frame at most. A quick run is then
/// painted once, and does not wait while each of its stages flickers by.
void holdRepaints(QWidget& window, const BufferTable& table);

} // namespace kp
