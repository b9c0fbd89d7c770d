#include "document/tools/measuring.h"

#include "document/models/workbench.h"
#include "document/qt_text.h"

namespace kp {
namespace {

constexpr Seconds measuringTimeout{60};

/// A timing has the machine to itself.
QString waitForOthers(SourceModel& source) {
    for (SourceModel& other : source.workbench().sources())
        if (&other != &source && other.runs().isRunning() && other.results().state() != Results::State::Playing)
            return qs(fmt::format(" Timing waits for the run of {}.", other.project().sourcePath.filename().string()));
    return {};
}

} // namespace

Measuring::Measuring(SourceModel& source) : m_source(source) {
    source.track(m_jobs);
    connect(&m_jobs, &JobTracker::busyChanged, this, &Measuring::changed);
    connect(&m_jobs, &JobTracker::failed, this,
            [this](const Failure& failure) { m_source.say(qs(failure.message.text), Mood::Bad); });
}

void Measuring::noteResults() {
    m_shownRevision = m_jobRevision;
    emit changed();
}

bool Measuring::startMeasuring(const QString& doing, Work work) {
    if (const std::optional<Failure>& problem = m_source.setup()->problem()) {
        m_source.say(qs(problem->message.text), Mood::Bad);
        return false;
    }
    m_source.stop();
    m_jobRevision = m_source.revision();
    m_source.say(doing + "…" + waitForOthers(m_source), Mood::Busy);
    m_jobs.start([this, work = std::move(work), project = m_source.project()](const Job& job) -> Delivery {
        const Notice ending =
            work(job, project, {.guess = true, .withUsage = true, .timeout = measuringTimeout, .stop = job.stop});
        return [this, ending, isStopped = job.stop.stop_requested()] {
            if (!isStopped)
                m_source.say(ending.text, ending.mood);
            else if (!m_source.isBusy())
                m_source.say("Stopped. " + ending.text, Mood::Quiet);
        };
    });
    return true;
}

} // namespace kp
