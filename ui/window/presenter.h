#pragma once

#include "ui/window/panes.h"

#include <QMainWindow>

namespace kp {

/// Presentation mode: large text, and only the editor and the result.
class Presenter : public QObject, FrontObserver {
public:
    Presenter(QMainWindow& window, Panes& panes);
    ~Presenter() override;

    /// Checked while it lasts.
    QAction* action() const { return m_action; }

private:
    void enter() override;
    void begin();
    void end();
    bool eventFilter(QObject* watched, QEvent* event) override;

    QMainWindow& m_window;
    Panes& m_panes;
    QAction* m_action = new QAction("Presentation &Mode", this);
    QLabel* m_wayOut;
    QByteArray m_layout; ///< From before it began.
};

} // namespace kp
