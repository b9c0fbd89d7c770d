#include "document/models/source_model.h"

#include "base/lists.h"
#include "document/models/workbench.h"
#include "setup/program_source.h"
#include "setup/protected_files.h"

namespace kp {

SourceModel::SourceModel(Workbench& workbench, SetupDocument* setup, std::function<Project()> project)
    : m_workbench(workbench), m_setup(setup), m_project(std::move(project)) {
    if (setup)
        connect(setup, &SetupDocument::edited, this, [this] { noteEdit(Edit::Other); });
    connect(&workbench.devices(), &DeviceList::settled, this, [this] {
        if (const auto start = std::exchange(m_awaitsDevices, nullptr)) {
            start();
            emit busyChanged();
        }
    });
}

SourceModel::~SourceModel() = default;

bool SourceModel::isInFront() const {
    return &m_workbench.front() == this;
}

std::vector<Path> SourceModel::inputs() const {
    std::vector<Path> paths(m_headers.begin(), m_headers.end());
    if (m_setup)
        append(paths, m_setup->dataFiles());
    return paths;
}

void SourceModel::protectInputsFrom(const Path& target) const {
    const Project now = project();
    ProtectedFiles(now, programSourceOf(now)).claimForSaving(target);
}

bool SourceModel::mayRead(const Path& file) const {
    const bool isBeingRead = m_analysedRevision != m_revision && (isInFront() || isBusy());
    return isBeingRead || m_inputs.contains(file);
}

void SourceModel::noteEdit(Edit edit) {
    ++m_revision;
    m_problems.outdate(edit == Edit::Typing);
    m_runs.noteEdit(edit == Edit::Typing);
    if (!isBusy() && !(m_workbench.isLive() && isInFront()))
        say("Changed. Ctrl+Enter runs it.", Mood::Quiet);
    emit edited(edit);
}

void SourceModel::takeAnalysis(int revision, const FittedSource& fitted) {
    if (revision != m_revision || !m_setup)
        return;
    if (!hasErrors(fitted.analysis->diagnostics) || fitted.analysis->kernels == fitted.live.kernels)
        m_analysis = fitted.analysis;
    m_headers = fitted.headers;
    m_setup->adopt(fitted.live);
    m_analysedRevision = revision;
    m_inputs.clear();
    for (const Path& input : inputs())
        m_inputs.insert({input, resolvedPath(input)});
    emit analysed();
    m_problems.note(fitted.analysis->diagnostics);
    m_problems.showWhenCalm();
}

void SourceModel::say(const QString& text, Mood mood) {
    m_notice = {text, mood};
    emit noticeChanged();
}

void SourceModel::whenDevicesAreListed(std::function<void()> start) {
    if (!m_setup)
        return say("There is no source to run: only headers are open.", Mood::Quiet);
    if (m_workbench.devices().isSettled())
        return start();
    m_awaitsDevices = std::move(start);
    say("Looking for devices…", Mood::Busy);
    emit busyChanged();
}

void SourceModel::track(JobTracker& jobs) {
    m_jobs.push_back(&jobs);
    connect(&jobs, &JobTracker::busyChanged, this, &SourceModel::busyChanged);
}

bool SourceModel::isBusy() const {
    return m_awaitsDevices || std::ranges::any_of(m_jobs, &JobTracker::isBusy);
}

void SourceModel::stop() {
    emit stopping();
    if (std::exchange(m_awaitsDevices, nullptr)) {
        say("Stopped", Mood::Quiet);
        emit busyChanged();
    }
    for (JobTracker* jobs : m_jobs)
        jobs->stop();
}

void SourceModel::giveUpBuffers() {
    m_runs.leaveDevice();
    emit givingUpBuffers();
}

} // namespace kp
