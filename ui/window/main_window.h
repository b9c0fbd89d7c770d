#pragma once

#include "ui/window/tools.h"

#include <QMainWindow>

namespace kp {

class MainWindow : public QMainWindow {
public:
    /// With no files it opens an example, and runs it.
    explicit MainWindow(const QStringList& files);
    ~MainWindow() override;

private:
    void addStatusBar();
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    std::optional<Panes> m_panes;
    std::optional<Tools> m_tools;
};

} // namespace kp
