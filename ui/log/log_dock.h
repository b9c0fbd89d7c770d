#pragma once

#include "document/models/front_observer.h"
#include "ui/log/log_pane.h"
#include "ui/log/text_view.h"
#include "ui/widgets/pane_dock.h"

namespace kp {

/// What the source in front has to say: its log, its problems and what it printed.
class LogDock : public PaneDock, FrontObserver {
public:
    explicit LogDock(Workbench& workbench);

    LogPane* const log = new LogPane("log");
    LogPane* const problems = new LogPane("problems");
    TextView* const printed = new TextView("printf", "What the kernel prints with printf appears here.");

private:
    void enter() override;
    void showLog();
    void showProblems();
    void addPrinted(const std::string& text);
    void revealWhatMatters(const Outcome& outcome);
};

} // namespace kp
