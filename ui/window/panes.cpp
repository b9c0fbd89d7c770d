#include "ui/window/panes.h"

#include <QMainWindow>

namespace kp {

Panes::Panes(QMainWindow& window, Workbench& workbench) : workbench(workbench) {
    browseDock->addPane(devices, "Devices");
    browseDock->addPane(examples, "Examples");
    setupDock->addPane(setup.launch, "Launch");
    setupDock->addPane(setup.build, "Build");
    setupDock->addPane(setup.controls, "Controls");
    setupDock->addPane(accesses, "Accesses");
    dataDock->addPane(table, "Table");
    dataDock->addPane(picture, "Picture");
    dataDock->addPane(watch, "Watch");
    dataDock->addPane(code, "Code");
    dataDock->addPane(compare, "Compare");
    dataDock->addPane(tune, "Tune");
    window.setCentralWidget(editors);
    window.setDockNestingEnabled(true);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    arrange(window);
    QObject::connect(picture, &PicturePane::enlargementRequested, &window,
                     [this, &window] { toggleResultsBeside(window); });
    QObject::connect(picture, &PicturePane::cellChosen, table, [this](const Series& series, std::uint64_t element) {
        reveal(table);
        table->goTo(series, element);
    });
}

void Panes::toggleResultsBeside(QMainWindow& window) const {
    QWidget* focused = window.focusWidget();
    arrange(window, window.dockWidgetArea(dataDock) != Qt::RightDockWidgetArea);
    if (focused)
        focused->setFocus();
}

void Panes::arrange(QMainWindow& window, bool resultsBeside) const {
    window.addDockWidget(Qt::LeftDockWidgetArea, browseDock);
    window.addDockWidget(Qt::BottomDockWidgetArea, logDock);
    window.addDockWidget(Qt::RightDockWidgetArea, resultsBeside ? dataDock : setupDock);
    window.addDockWidget(Qt::BottomDockWidgetArea, resultsBeside ? setupDock : dataDock);
    for (PaneDock* dock : docks()) {
        dock->setFloating(false);
        dock->show();
    }
    const int width = window.width();
    const int side = std::max(236, width / 6);
    const int sheet = std::max(330, width * 22 / 100);
    if (resultsBeside) {
        const int results = width * 42 / 100;
        window.resizeDocks({browseDock, dataDock}, {side, results}, Qt::Horizontal);
        window.resizeDocks({logDock, setupDock}, {(width - results) / 2, (width - results) / 2}, Qt::Horizontal);
        window.resizeDocks({setupDock}, {window.height() * 33 / 100}, Qt::Vertical);
        return;
    }
    window.resizeDocks({browseDock, setupDock}, {side, sheet}, Qt::Horizontal);
    window.resizeDocks({logDock, dataDock}, {(width - sheet) * 35 / 100, (width - sheet) * 65 / 100}, Qt::Horizontal);
    window.resizeDocks({dataDock}, {window.height() * 43 / 100}, Qt::Vertical);
}

void Panes::reveal(QWidget* pane) const {
    for (PaneDock* dock : docks())
        if (dock->isAncestorOf(pane))
            dock->showPane(pane);
}

} // namespace kp
