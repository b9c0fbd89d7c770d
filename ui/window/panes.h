#pragma once

#include "ui/buffers/table_pane.h"
#include "ui/bugs/access_pane.h"
#include "ui/bugs/code_pane.h"
#include "ui/bugs/watch_pane.h"
#include "ui/compare/compare_pane.h"
#include "ui/devices/device_tree.h"
#include "ui/editor/editor_tabs.h"
#include "ui/examples/example_list.h"
#include "ui/log/log_pane.h"
#include "ui/log/text_view.h"
#include "ui/pictures/picture_pane.h"
#include "ui/setup/launch_pane.h"
#include "ui/tune/tune_pane.h"
#include "ui/widgets/pane_dock.h"

class QMainWindow;

namespace kp {

/// The window's parts, which the window owns.
struct Panes {
    explicit Panes(QMainWindow& window);

    /// Puts the docks where they are at the first start, or else with the results at full height beside the editor.
    void arrange(QMainWindow& window, bool resultsBeside = false) const;
    void toggleResultsBeside(QMainWindow& window) const;
    /// Opens the pane's dock at its tab.
    void reveal(QWidget* pane) const;

    DeviceTree* devices = new DeviceTree; ///< First, so that the drivers load while the rest is made.
    EditorTabs* editors = new EditorTabs;
    ExampleList* examples = new ExampleList;
    LaunchPane* launch = new LaunchPane;
    PropertySheet* build = new PropertySheet("buildSheet");
    PropertySheet* controls = new PropertySheet("controlsSheet");
    LogPane* log = new LogPane("log");
    LogPane* problems = new LogPane("problems");
    TextView* printed = new TextView("printf", "What the kernel prints with printf appears here.");
    TablePane* table = new TablePane;
    PicturePane* picture = new PicturePane;
    AccessPane* accesses = new AccessPane(*table);
    WatchPane* watch = new WatchPane;
    CodePane* code = new CodePane;
    ComparePane* compare = new ComparePane;
    TunePane* tune = new TunePane;

    PaneDock* browseDock = new PaneDock("Devices and Examples");
    PaneDock* setupDock = new PaneDock("Setup");
    PaneDock* logDock = new PaneDock("Log");
    PaneDock* dataDock = new PaneDock("Data");
};

} // namespace kp
