#pragma once

#include <QDockWidget>
#include <QStackedWidget>
#include <QTabBar>

namespace kp {

/// A dock whose title bar is the tabs of its panes. It is dragged by the empty part of that bar.
class PaneDock : public QDockWidget {
public:
    explicit PaneDock(const QString& title);

    void addPane(QWidget* pane, const QString& title);
    void setPaneTitle(QWidget* pane, const QString& title);
    /// Without opening a dock that is closed.
    void choosePane(QWidget* pane);
    void showPane(QWidget* pane);
    QWidget* currentPane() const { return m_panes->currentWidget(); }

private:
    QTabBar* m_tabs = new QTabBar;
    QStackedWidget* m_panes = new QStackedWidget;
};

} // namespace kp
