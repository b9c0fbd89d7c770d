#pragma once

#include "document/background/job_tracker.h"
#include "workers/catalogue.h"

#include <QTimer>

#include <list>

namespace kp {

/// The devices of this machine and of the user's hosts, and the choices among them. Drivers are listed in the
/// background, and appear as they answer.
class DeviceList : public QObject {
    Q_OBJECT

public:
    DeviceList();

    const Catalogue& catalogue() const { return m_catalogue; }
    /// Whether all drivers have answered, or the slow ones have been given up on for now.
    bool isSettled() const { return m_isSettled; }
    bool hasAllLocalDrivers() const;

    /// Null until one is listed.
    const DeviceEntry* chosen() const { return m_chosen ? &*m_chosen : nullptr; }
    /// It is also the choice of the next start.
    void choose(const std::string& id);
    /// The device of the last start no longer takes over if it is listed late.
    void keepChoice() { m_awaited.clear(); }
    /// The runner that listed the device, if nothing has taken it yet.
    std::shared_ptr<Peer> takeRunner(const DeviceEntry& device) { return kp::takeRunner(m_catalogue, device); }

    /// Ticked devices are compared: at first, all but the simulator.
    bool isTicked(const DeviceEntry& device) const;
    void setTicked(const std::string& id, bool isTicked) { m_ticks[id] = isTicked; }
    std::vector<DeviceEntry> ticked() const;

    /// The commands that start runners on other machines. They are kept in the settings.
    static QStringList hosts();
    void setHosts(const QStringList& commands);

signals:
    void listChanged();
    void choiceChanged();
    void settled();

private:
    void askHost(const std::string& command);
    void takeAnswer();
    void settle();
    void chooseUnasked();
    void setChosen(const DeviceEntry& device);

    Catalogue m_catalogue;
    bool m_isSettled = false;
    std::optional<DeviceEntry> m_chosen;
    std::string m_awaited;               ///< The id of the last start's device, until it is listed.
    std::map<std::string, bool> m_ticks; ///< Those that the user has changed, by id.
    std::list<JobTracker> m_driverJobs;
    std::list<JobTracker> m_hostJobs;
};

} // namespace kp
