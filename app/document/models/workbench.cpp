#include "document/models/workbench.h"

namespace kp {

Workbench::Workbench() {
    connect(&m_blank, &SourceModel::noticeChanged, this, &Workbench::noticeChanged);
    connect(&m_devices, &DeviceList::choiceChanged, this, [this] { front().runs().changeDevice(); });
}

SourceModel& Workbench::add(SetupDocument& setup, std::function<Project()> project) {
    SourceModel& source = m_sources.emplace_back(*this, &setup, std::move(project));
    connect(&source, &SourceModel::noticeChanged, this, &Workbench::noticeChanged);
    connect(&source, &SourceModel::busyChanged, this, &Workbench::busyChanged);
    connect(&source.results(), &Results::planChanged, this, [this, &source] {
        if (source.results().runner())
            shareDeviceMemory();
    });
    return source;
}

void Workbench::remove(SourceModel& source) {
    const bool wasInFront = m_front == &source;
    if (wasInFront)
        setFront(nullptr);
    m_sources.remove_if([&](const SourceModel& each) { return &each == &source; });
    if (wasInFront && !m_sources.empty())
        setFront(&m_sources.front());
}

void Workbench::bringForward(SourceModel& source) {
    if (m_front == &source)
        return;
    m_sources.splice(m_sources.begin(), m_sources,
                     std::ranges::find_if(m_sources, [&](const SourceModel& each) { return &each == &source; }));
    setFront(&source);
}

void Workbench::setFront(SourceModel* source) {
    emit frontLeaving();
    SourceModel& left = front();
    m_front = source;
    emit frontChanged();
    left.runs().goBehind();
    shareDeviceMemory();
    front().runs().comeForward();
    emit noticeChanged();
    emit busyChanged();
}

void Workbench::shareDeviceMemory() {
    std::size_t keepers = 0;
    std::map<std::string, std::uint64_t> held; // By device.
    for (SourceModel& source : m_sources) {
        const DeviceLink* link = source.runs().device();
        const std::uint64_t size = link && source.results().plan() ? source.results().plan()->byteSize() : 0;
        const bool fits = !link || held[link->device().id] + size <= link->device().info.globalMemory / 4 * 3;
        if (&source != m_front && !source.isBusy() && (keepers >= sourcesWithBuffers || !fits)) {
            source.giveUpBuffers();
        } else if (link || &source == m_front) {
            ++keepers;
            held[link ? link->device().id : ""] += size;
        }
    }
}

void Workbench::noteChangeOf(const Path& file, const SourceModel* except) {
    for (SourceModel& source : m_sources)
        if (&source != except && source.mayRead(file))
            source.noteEdit(SourceModel::Edit::Typing);
}

void Workbench::setLive(bool isLive) {
    m_isLive = isLive;
    if (isLive)
        front().runs().run();
}

void Workbench::track(JobTracker& jobs) {
    m_jobs.emplace_back(&jobs);
    connect(&jobs, &JobTracker::busyChanged, this, &Workbench::busyChanged);
}

bool Workbench::isBusy() {
    return front().isBusy() || std::ranges::any_of(m_jobs, [](const auto& jobs) { return jobs && jobs->isBusy(); });
}

void Workbench::stop() {
    emit stopping();
    front().stop();
    for (const QPointer<JobTracker>& jobs : m_jobs)
        if (jobs)
            jobs->stop();
}

} // namespace kp
