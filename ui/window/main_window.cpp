#include "ui/window/main_window.h"

#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"
#include "ui/window/commands.h"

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

    m_panes.emplace(*this);
    m_tools.emplace(*this, *m_panes);
    addCommands(*this, *m_panes, *m_tools);
    addStatusBar();
    restoreState(settings.value("layout").toByteArray());

    m_panes->editors->newFile();
    for (const QString& file : files)
        if (QFileInfo(file).isDir())
            m_tools->tutor.openCourse(file.toStdString());
        else
            m_panes->editors->open(file.toStdString());
    if (files.isEmpty())
        m_tools->workbench.openExample("basics/square.cl");
}

MainWindow::~MainWindow() {
    // The workers go first; the panes must not then tell a window that is half gone of their own going.
    m_tools.reset();
    m_panes->editors->blockSignals(true);
}

void MainWindow::addStatusBar() {
    auto* sign = new QLabel;
    sign->setContentsMargins(8, 0, 0, 0);
    QLabel* status = makeLabel("plain", "status");
    status->setContentsMargins(0, 0, 0, 0);
    auto* position = new QLabel;
    position->setProperty("role", "hint");
    position->setContentsMargins(0, 0, 8, 0);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(sign);
    statusBar()->addWidget(status, 1);
    statusBar()->addPermanentWidget(position);

    connect(&m_tools->workbench, &Workbench::statusChanged, status,
            [=, this](const QString& text, Workbench::Mood mood) {
                using enum Workbench::Mood;
                const QIcon picture = mood == Good  ? icon("tick", &Theme::success)
                                      : mood == Bad ? icon("warning", &Theme::error)
                                                    : icon("run", &Theme::accent);
                sign->setPixmap(mood == Quiet ? QPixmap() : picture.pixmap(QSize(14, 14), devicePixelRatio()));
                status->setText(text);
            });
    connect(m_panes->editors, &EditorTabs::stateChanged, position, [=, this] {
        CodeEditor* editor = m_panes->editors->current();
        if (!editor)
            return;
        int line = 0;
        int column = 0;
        editor->getCursorPosition(&line, &column);
        position->setText(QString("Line %1, column %2").arg(line + 1).arg(column + 1));
        setWindowTitle(qs(replaced(editor->document().path.filename().string(), "[*]", "[*][*]")) +
                       (editor->hasUnsavedChanges() ? " •" : "") + " – Kernelpad");
    });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_panes->editors->mayCloseWindow());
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
