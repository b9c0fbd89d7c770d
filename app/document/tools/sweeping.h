#pragma once

#include "document/tools/measuring.h"
#include "jobs/tune/tuning.h"

namespace kp {

/// A source's newest sweep.
class Sweeping : public Measuring {
public:
    explicit Sweeping(SourceModel& source) : Measuring(source) {}

    /// On the chosen device, and on ticked ones of the same make.
    void tune();

    /// Empty until there is one. It grows while the job goes on.
    const std::shared_ptr<const Tuning>& tuning() const { return m_tuning; }
    Timeout budget() const { return m_budget; }
    void setBudget(Timeout budget) { m_budget = budget; }

private:
    void start();

    std::shared_ptr<const Tuning> m_tuning = std::make_shared<Tuning>();
    Timeout m_budget;
};

} // namespace kp
