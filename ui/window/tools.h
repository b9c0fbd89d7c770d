#pragma once

#include "ui/window/bug_finder.h"
#include "ui/window/device_tools.h"
#include "ui/window/player.h"
#include "ui/window/presenter.h"
#include "ui/window/tutor.h"

namespace kp {

/// What does the work behind the panes. Each may use those above it.
struct Tools {
    Tools(QMainWindow& window, Panes& panes)
        : workbench(panes), bugFinder(panes, workbench), player(panes, workbench), devices(panes, workbench),
          tutor(window, panes, workbench), presenter(window, panes, workbench) {}

    Workbench workbench;
    BugFinder bugFinder;
    Player player;
    DeviceTools devices;
    Tutor tutor;
    Presenter presenter;
};

} // namespace kp
