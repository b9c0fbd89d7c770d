#include "document/devices/device_list.h"

#include "document/qt_text.h"

#include <QSettings>

namespace kp {
namespace {

constexpr int patienceWithDrivers = 3000;

bool isAnyBusy(const std::list<JobTracker>& trackers) {
    return std::ranges::any_of(trackers, &JobTracker::isBusy);
}

} // namespace

DeviceList::DeviceList() : m_awaited(QSettings().value("device").toString().toStdString()) {
    for (const Driver& driver : installedDrivers(true)) {
        m_driverJobs.emplace_back().start([this, driver, index = m_catalogue.size()](const Job& job) -> Delivery {
            DriverListing listing = listDriver(driver, job.stop);
            if (!listing.devices.empty() && listing.devices[0].info.type == DeviceType::Simulator)
                listing.runner = nullptr; // Checks start their own, so it would only hold memory.
            return [this, index, listing] {
                m_catalogue[index] = listing;
                takeAnswer();
            };
        });
        m_catalogue.push_back({driver});
    }
    for (const QString& command : hosts())
        askHost(command.toStdString());
    QTimer::singleShot(m_catalogue.empty() ? 0 : patienceWithDrivers, this, &DeviceList::settle);
}

bool DeviceList::hasAllLocalDrivers() const {
    return !isAnyBusy(m_driverJobs);
}

QStringList DeviceList::hosts() {
    return QSettings().value("hosts").toStringList();
}

void DeviceList::setHosts(const QStringList& commands) {
    QSettings().setValue("hosts", commands);
    m_hostJobs.clear();
    std::erase_if(m_catalogue, [](const DriverListing& listing) { return listing.host.isRemote(); });
    for (const QString& command : commands)
        askHost(command.toStdString());
    takeAnswer();
}

void DeviceList::askHost(const std::string& command) {
    m_catalogue.push_back({.driver = {command}, .host = {command}});
    m_hostJobs.emplace_back().start([this, command](const Job& job) -> Delivery {
        return [this, command, listings = listHost(command, false, job.stop)] {
            std::erase_if(m_catalogue, [&](const DriverListing& old) { return old.host.command == command; });
            addListings(m_catalogue, listings);
            takeAnswer();
        };
    });
}

void DeviceList::takeAnswer() {
    emit listChanged();
    chooseUnasked();
    if (hasAllLocalDrivers() && (m_awaited.empty() || !isAnyBusy(m_hostJobs)))
        settle();
}

void DeviceList::settle() {
    if (std::exchange(m_isSettled, true))
        return;
    chooseUnasked();
    emit settled();
}

void DeviceList::chooseUnasked() {
    const std::vector<DeviceEntry> all = devicesOf(m_catalogue);
    if (const auto awaited = std::ranges::find(all, m_awaited, &DeviceEntry::id); awaited != all.end()) {
        keepChoice();
        setChosen(*awaited);
    } else if (m_isSettled && !m_chosen && adviceOnNoDevice(m_catalogue).empty()) {
        setChosen(chooseDevices(m_catalogue, {}).front());
    }
}

void DeviceList::choose(const std::string& id) {
    const std::vector<DeviceEntry> all = devicesOf(m_catalogue);
    const auto device = std::ranges::find(all, id, &DeviceEntry::id);
    if (device == all.end())
        return;
    keepChoice();
    QSettings().setValue("device", qs(id));
    setChosen(*device);
}

void DeviceList::setChosen(const DeviceEntry& device) {
    if (m_chosen && m_chosen->isSameAs(device))
        return;
    m_chosen = device;
    emit choiceChanged();
}

bool DeviceList::isTicked(const DeviceEntry& device) const {
    const auto tick = m_ticks.find(device.id);
    return tick != m_ticks.end() ? tick->second : device.info.type != DeviceType::Simulator;
}

std::vector<DeviceEntry> DeviceList::ticked() const {
    std::vector<DeviceEntry> devices = devicesOf(m_catalogue);
    std::erase_if(devices, [this](const DeviceEntry& device) { return !isTicked(device); });
    return devices;
}

} // namespace kp
