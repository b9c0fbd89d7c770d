#pragma once

#include "ui/buffers/table_pane.h"
#include "ui/bugs/access_pane.h"
#include "ui/bugs/code_pane.h"
#include "ui/bugs/watch_pane.h"
#include "ui/compare/compare_pane.h"
#include "ui/devices/device_tree.h"
#include "ui/editor/editor_tabs.h"
#include "ui/examples/example_list.h"
#include "ui/log/log_dock.h"
#include "ui/pictures/picture_pane.h"
#include "ui/setup/setup_panes.h"
#include "ui/tune/tune_pane.h"
#include "ui/widgets/pane_dock.h"

class QMainWindow;

namespace kp {

/// The window's parts, which the window owns.
struct Panes {
    Panes(QMainWindow& window, Workbench& workbench);

    /// Puts the docks where they are at the first start, or else with the results at full height beside the editor.
    void arrange(QMainWindow& window, bool resultsBeside = false) const;
    void toggleResultsBeside(QMainWindow& window) const;
    /// Opens the pane's dock at its tab.
    void reveal(QWidget* pane) const;

    std::array<PaneDock*, 4> docks() const { return {browseDock, setupDock, logDock, dataDock}; }

    Workbench& workbench;
    EditorTabs* editors = new EditorTabs(workbench); ///< First, as it commits what is being typed when a source leaves.
    DeviceTree* devices = new DeviceTree(workbench.devices());
    ExampleList* examples = new ExampleList;
    TablePane* table = new TablePane(workbench);
    PicturePane* picture = new PicturePane(workbench);
    AccessPane* accesses = new AccessPane(workbench, *table);
    WatchPane* watch = new WatchPane(workbench);
    CodePane* code = new CodePane(workbench);
    ComparePane* compare = new ComparePane(workbench);
    TunePane* tune = new TunePane(workbench);
    SetupPanes setup{workbench, [this](const std::string& buffer) { table->chooseFile(buffer); },
                     [this](const std::string& header) { editors->open(header, true); }};

    PaneDock* browseDock = new PaneDock("Devices and Examples");
    PaneDock* setupDock = new PaneDock("Setup");
    LogDock* logDock = new LogDock(workbench);
    PaneDock* dataDock = new PaneDock("Data");
};

} // namespace kp
