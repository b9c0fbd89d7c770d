#pragma once

#include "ui/window/tools.h"

#include <QMainWindow>

namespace kp {

class MainWindow : public QMainWindow {
public:
    /// It opens the tabs that it closed with, and `files`. With neither, at the very first start, it runs an example.
    explicit MainWindow(const QStringList& files);
    ~MainWindow() override;

    Workbench& workbench() { return m_workbench; }

private:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    Workbench m_workbench; ///< First, so that the drivers load while the rest is made.
    std::optional<Panes> m_panes;
    std::optional<Tools> m_tools;
};

} // namespace kp
