#pragma once

#include "ui/editor/code_assist.h"
#include "ui/editor/source_marks.h"
#include "ui/window/navigator.h"
#include "ui/window/pane_choice.h"
#include "ui/window/presenter.h"
#include "ui/window/tutor.h"

namespace kp {

/// What spans several panes. Each may use those above it.
struct Tools {
    Tools(QMainWindow& window, Panes& panes)
        : navigator(panes), paneChoice(panes), marks(panes.workbench, *panes.editors), assist(*panes.editors),
          tutor(window, panes, navigator), presenter(window, panes) {
        QObject::connect(&assist, &CodeAssist::placeChosen, &navigator, &Navigator::goTo);
    }

    Navigator navigator;
    PaneChoice paneChoice;
    SourceMarks marks;
    CodeAssist assist;
    Tutor tutor;
    Presenter presenter;
};

} // namespace kp
