#pragma once

#include "ui/window/workbench.h"

#include <QMainWindow>

namespace kp {

/// Gives the window its menus, toolbar and shortcuts.
void addCommands(QMainWindow& window, Panes& panes, Workbench& workbench);

} // namespace kp
