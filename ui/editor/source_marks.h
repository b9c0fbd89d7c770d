#pragma once

#include "document/models/front_observer.h"
#include "ui/editor/editor_tabs.h"

namespace kp {

/// Puts the problems and the checked lines of the source in front into the editors, its headers' too.
class SourceMarks : FrontObserver {
public:
    SourceMarks(Workbench& workbench, EditorTabs& tabs) : FrontObserver(workbench), m_tabs(tabs) {}

private:
    void enter() override;
    void markProblems();
    void markTraffic();

    EditorTabs& m_tabs;
};

} // namespace kp
