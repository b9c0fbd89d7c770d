#pragma once

#include "ui/window/bug_finder.h"
#include "ui/window/device_tools.h"
#include "ui/window/player.h"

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
    std::optional<Workbench> m_workbench;
    std::optional<BugFinder> m_bugFinder;
    std::optional<Player> m_player;
    std::optional<DeviceTools> m_deviceTools;
};

} // namespace kp
