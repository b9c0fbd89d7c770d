#pragma once

#include "ui/window/tools.h"

#include <QMainWindow>

namespace kp {

/// Gives the window its menus, toolbar and shortcuts.
void addCommands(QMainWindow& window, Panes& panes, Tools& tools);

} // namespace kp
