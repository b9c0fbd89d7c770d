#pragma once

#include "document/devices/device_list.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace kp {

/// Every platform and device with its properties. A click chooses a device, and a tick has it compared.
class DeviceTree : public QWidget {
public:
    explicit DeviceTree(DeviceList& devices);

private:
    void showChoice();
    void rebuild();
    void addPlatform(const PlatformInfo& platform, const Host& host, std::vector<DeviceEntry>::const_iterator& device);
    void addProblem(QTreeWidgetItem* parent, const QString& title, const std::string& advice);
    void filter();

    DeviceList& m_devices;
    QLineEdit* m_filter = new QLineEdit;
    QTreeWidget* m_tree = new QTreeWidget;
};

QIcon iconOf(DeviceType type);

} // namespace kp
