#pragma once

#include "document/models/source_model.h"
#include "jobs/watch/watch_job.h"

namespace kp {

/// A source's newest Watch.
class Watching : public QObject {
    Q_OBJECT

public:
    explicit Watching(SourceModel& source) : m_source(source) {}

    void watch(const WatchPoint& point);

    const WatchPoint& point() const { return m_point; }
    /// Null if there is none.
    const std::shared_ptr<const WatchResult>& result() const { return m_result; }
    bool isCurrent() const { return m_revision == m_source.revision(); }

signals:
    void changed();

private:
    SourceModel& m_source;
    WatchPoint m_point;
    std::shared_ptr<const WatchResult> m_result;
    int m_revision = 0;
};

} // namespace kp
