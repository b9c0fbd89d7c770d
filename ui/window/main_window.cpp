#include "ui/window/main_window.h"

#include "ui/theme/theme.h"
#include "ui/window/commands.h"
#include "ui/window/open_tabs.h"
#include "ui/window/status_bar.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>

namespace kp {

MainWindow::MainWindow(const QStringList& files) {
    const QSettings settings;
    applyScheme(static_cast<Scheme>(settings.value("scheme").toInt()));
    setWindowIcon(QIcon(":/resources/icons/kernelpad.svg"));
    setAcceptDrops(true);
    const QSize screenSize = screen()->availableSize();
    if (!restoreGeometry(settings.value("geometry").toByteArray()))
        resize((screenSize * 0.85).expandedTo({1280, 720}).boundedTo(screenSize));

    m_panes.emplace(*this, m_workbench);
    m_tools.emplace(*this, *m_panes);
    addCommands(*this, *m_panes, *m_tools);
    addStatusBar(*this, *m_panes->editors);
    restoreState(settings.value("layout").toByteArray());

    const bool hasRunBefore = reopenTabs(*m_panes->editors);
    if (m_panes->editors->editors().empty())
        m_panes->editors->newFile();
    for (const QString& file : files)
        if (QFileInfo(file).isDir())
            m_tools->tutor.openCourse(file.toStdString());
        else
            m_panes->editors->open(file.toStdString());
    if (files.isEmpty() && !hasRunBefore)
        m_tools->navigator.openExample("basics/square.cl");
    // Not only on closing, so that the tabs come back after a crash too.
    connect(m_panes->editors, &EditorTabs::tabsChanged, this, [this] { saveOpenTabs(*m_panes->editors); });
}

MainWindow::~MainWindow() {
    // The panes observe the workbench, so they must go before it. What is being typed must no longer reach them.
    if (QWidget* focused = focusWidget())
        focused->clearFocus();
    m_tools.reset();
    qDeleteAll(findChildren<QToolBar*>(Qt::FindDirectChildrenOnly));
    const auto docks = m_panes->docks();
    m_panes.reset();
    qDeleteAll(docks);
    delete centralWidget();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_panes->editors->mayCloseWindow());
    saveOpenTabs(*m_panes->editors);
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    settings.setValue("layout", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    m_panes->editors->openUrls(event->mimeData()->urls());
}

} // namespace kp
