#pragma once

#include "ui/editor/editor_tabs.h"

namespace kp {

/// Keeps in the settings which files and examples are open, and where their carets are.
void saveOpenTabs(const EditorTabs& tabs);
/// Opens those that are still there, and runs nothing. False at the very first start.
bool reopenTabs(EditorTabs& tabs);

} // namespace kp
