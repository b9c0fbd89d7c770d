#pragma once

#include "ui/window/bug_finder.h"
#include "ui/window/device_tools.h"
#include "ui/window/player.h"

namespace kp {

/// What does the work behind the panes. Each may use those above it.
struct Tools {
    explicit Tools(Panes& panes)
        : workbench(panes), bugFinder(panes, workbench), player(panes, workbench), devices(panes, workbench) {}

    Workbench workbench;
    BugFinder bugFinder;
    Player player;
    DeviceTools devices;
};

} // namespace kp
