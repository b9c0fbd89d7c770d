#pragma once

#include "ui/window/bug_finder.h"
#include "ui/window/player.h"

#include <QMainWindow>

namespace kp {

/// Gives the window its menus, toolbar and shortcuts.
void addCommands(QMainWindow& window, Panes& panes, Workbench& workbench, BugFinder& bugFinder, Player& player);

} // namespace kp
