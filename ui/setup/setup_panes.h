#pragma once

#include "document/models/front_observer.h"
#include "ui/setup/launch_pane.h"

namespace kp {

/// The panes that edit the setup of the source in front.
class SetupPanes : FrontObserver {
public:
    /// The two functions are as in SetupView.
    SetupPanes(Workbench& workbench, std::function<void(const std::string&)> chooseFile,
               std::function<void(const std::string&)> openHeader);

    /// Edits otherwise show from the event loop, and not from within the row that is being edited.
    void showNow();

    LaunchPane* const launch = new LaunchPane;
    PropertySheet* const build = new PropertySheet("buildSheet");
    PropertySheet* const controls = new PropertySheet("controlsSheet");

private:
    struct Kept {
        StepId step{};
    };

    void enter() override;
    void leave() override;
    void showTimes();

    SetupView m_view;
};

} // namespace kp
