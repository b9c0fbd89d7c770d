#pragma once

#include "document/inbox.h"
#include "workers/catalogue.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace kp {

/// Every platform and device with its properties. Drivers are listed in the background, and appear as they answer.
class DeviceTree : public QWidget {
    Q_OBJECT

public:
    DeviceTree();

    Catalogue& catalogue() { return m_catalogue; }
    /// Whether all drivers have answered, or the slow ones have been given up on for now.
    bool isSettled() const { return m_settled; }
    void setChosen(const std::string& id);
    /// The devices to compare: at first, all but the simulator.
    std::vector<DeviceEntry> ticked() const;
    /// The commands that start runners on other machines. They are kept in the settings.
    static QStringList hosts();
    void setHosts(const QStringList& commands);

signals:
    void listed();
    void chosen(const std::string& id);

private:
    void askHost(const QString& command);
    bool isTicked(const DeviceEntry& device) const;
    void settle();
    void rebuild();
    void addPlatform(const PlatformInfo& platform, const Host& host, std::vector<DeviceEntry>::const_iterator& device);
    void addProblem(QTreeWidgetItem* parent, const QString& title, const std::string& advice);
    void filter();

    Catalogue m_catalogue;
    std::size_t m_unanswered = 0;
    bool m_settled = false;
    std::string m_chosen;
    std::map<std::string, bool> m_ticks; ///< Those that the user has changed, by id.
    QLineEdit* m_filter = new QLineEdit;
    QTreeWidget* m_tree = new QTreeWidget;
    Inbox m_inbox;
};

QIcon iconOf(DeviceType type);

} // namespace kp
