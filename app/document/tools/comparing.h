#pragma once

#include "document/tools/measuring.h"
#include "jobs/compare/compare_job.h"

namespace kp {

/// A source's newest comparison of devices, and its baseline.
class Comparing : public Measuring {
public:
    explicit Comparing(SourceModel& source);

    /// On the ticked devices. The chosen one is the reference.
    void compare(bool withPeaks);

    /// Null until there is one. It grows while the job goes on.
    const std::shared_ptr<const Comparison>& comparison() const { return m_comparison; }
    bool isPinned() const { return m_baseline.has_value(); }
    /// While pinned, each run is timed against this comparison.
    void setPinned(bool isPinned);

private:
    void start(bool withPeaks);

    std::shared_ptr<const Comparison> m_comparison;
    std::optional<Baseline> m_baseline;
};

} // namespace kp
