#pragma once

#include "ui/window/panes.h"

namespace kp {

/// Chooses which panes are in view: those that the source in front was left with, and those that its runs call for.
class PaneChoice : FrontObserver {
public:
    explicit PaneChoice(Panes& panes) : FrontObserver(panes.workbench), m_panes(panes) {}

private:
    struct Kept {
        QWidget* data = nullptr;
        QWidget* log = nullptr;
    };

    void enter() override;
    void leave() override;
    /// A setup that names a picture opens at it, and the next that names none at the table.
    void chooseFirstResultPane();
    void leaveAccessesUnlessChecked();

    Panes& m_panes;
    bool m_hadPicture = false;
};

} // namespace kp
