#include "ui/widgets/pane_dock.h"

#include "ui/widgets/parts.h"

namespace kp {

PaneDock::PaneDock(const QString& title) : QDockWidget(title) {
    setObjectName(title);
    auto* bar = new QWidget;
    bar->setObjectName("paneTitle");
    bar->setLayout(makeRow({m_tabs, nullptr}));
    bar->layout()->setContentsMargins(0, 0, 0, 1);
    m_tabs->setExpanding(false);
    setTitleBarWidget(bar);
    setWidget(m_panes);
    connect(m_tabs, &QTabBar::currentChanged, m_panes, &QStackedWidget::setCurrentIndex);
}

void PaneDock::addPane(QWidget* pane, const QString& title) {
    m_panes->addWidget(pane);
    m_tabs->addTab(title);
    m_tabs->updateGeometry(); // A hidden tab bar does not tell its layout that it has grown.
}

void PaneDock::setPaneTitle(QWidget* pane, const QString& title) {
    m_tabs->setTabText(m_panes->indexOf(pane), title);
}

void PaneDock::choosePane(QWidget* pane) {
    m_tabs->setCurrentIndex(m_panes->indexOf(pane));
}

void PaneDock::showPane(QWidget* pane) {
    choosePane(pane);
    show();
    raise();
}

} // namespace kp
