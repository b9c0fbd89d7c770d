#include "ui/window/presenter.h"

#include "ui/theme/theme.h"

#include <QMenuBar>
#include <QStatusBar>
#include <QToolBar>

namespace kp {
namespace {

constexpr qreal presentationScale = 1.6;

} // namespace

Presenter::Presenter(QMainWindow& window, Panes& panes)
    : FrontObserver(panes.workbench), m_window(window), m_panes(panes), m_wayOut(new QLabel("F11 leaves")) {
    m_action->setObjectName("Presentation Mode");
    m_action->setShortcut(Qt::Key_F11);
    m_action->setCheckable(true);
    connect(m_action, &QAction::toggled, this, [this](bool isOn) { isOn ? begin() : end(); });
    window.addAction(m_action);
    m_wayOut->setProperty("role", "hint");
    m_wayOut->setContentsMargins(8, 0, 8, 0);
    window.statusBar()->addPermanentWidget(m_wayOut);
    m_wayOut->hide();
    window.installEventFilter(this);
    connect(
        panes.logDock, &QDockWidget::visibilityChanged, this,
        [this](bool isVisible) {
            if (m_action->isChecked() && isVisible)
                m_window.resizeDocks({m_panes.logDock}, {m_window.height() / 4}, Qt::Vertical);
        },
        Qt::QueuedConnection);
}

Presenter::~Presenter() {
    if (m_action->isChecked())
        setTextScale(1);
}

void Presenter::enter() {
    // The log comes out when a run has something to say, and goes again once all is well.
    observe(source().runs(), &Runs::finished, [this](const Outcome& outcome) {
        if (m_action->isChecked() && outcome.status == Status::Ok && !outcome.hasLinks())
            m_panes.logDock->hide();
    });
}

void Presenter::begin() {
    m_layout = m_window.saveState();
    m_window.menuBar()->hide();
    for (QToolBar* toolbar : m_window.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
        toolbar->hide();
    for (QDockWidget* dock : m_window.findChildren<QDockWidget*>())
        dock->hide();
    m_wayOut->show();
    setTextScale(presentationScale);

    m_panes.dataDock->setFloating(false);
    m_window.addDockWidget(Qt::RightDockWidgetArea, m_panes.dataDock);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, m_panes.logDock);
    m_panes.dataDock->show();
    m_window.resizeDocks({m_panes.dataDock}, {m_window.width() * 42 / 100}, Qt::Horizontal);
    m_panes.editors->current()->setFocus();
}

void Presenter::end() {
    setTextScale(1);
    for (CodeEditor* editor : m_panes.editors->editors())
        editor->setScrollWidth(1); // It only ever grows by itself.
    m_wayOut->hide();
    m_window.menuBar()->show();
    m_window.restoreState(m_layout);
}

bool Presenter::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Close) // Before the window saves its layout.
        m_action->setChecked(false);
    return false;
}

} // namespace kp
