#pragma once

#include "ui/editor/editor_tabs.h"

class QMainWindow;

namespace kp {

/// Gives the window its status bar and its title, which follow the source and the editor in front.
void addStatusBar(QMainWindow& window, EditorTabs& editors);

} // namespace kp
