#pragma once

#include "document/models/source_model.h"

namespace kp {

/// What Compare and Tune share. Their jobs start runners of their own, and go on behind other tabs.
class Measuring : public QObject {
    Q_OBJECT

public:
    bool isBusy() const { return m_jobs.isBusy(); }
    bool hasResults() const { return m_shownRevision.has_value(); }
    /// Whether the source has changed since the job that gave the results began.
    bool isOutdated() const { return hasResults() && m_shownRevision != m_source.revision(); }

signals:
    void changed();

protected:
    /// It returns what it has to say at its end.
    using Work = std::function<Notice(const Job&, const Project&, const RunJob::Options&)>;

    explicit Measuring(SourceModel& source);

    SourceModel& source() const { return m_source; }
    /// Ends the source's other jobs, which would keep the timing waiting. False if it cannot start.
    bool startMeasuring(const QString& doing, Work work);
    /// The newest job has results to show.
    void noteResults();

private:
    SourceModel& m_source;
    int m_jobRevision = 0;
    std::optional<int> m_shownRevision;
    JobTracker m_jobs;
};

} // namespace kp
