#pragma once

class QWidget;

namespace kp {

/// Opens the pages of resources/manual in a window of their own.
void showManual(QWidget* parent);

} // namespace kp
