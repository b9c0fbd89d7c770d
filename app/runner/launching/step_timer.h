#pragma once

#include "runner/device.h"

#include <deque>

namespace kp {

/// Times launches by their events. In a long loop it times only a sample, as an event can cost as much as a launch.
/// Waiting for old events also keeps the queue from growing without limit.
class StepTimer {
public:
    /// Where the next launch of `step` should put its event, or null.
    cl::Event* nextEvent(StepId step);
    /// Call it when the queue has finished.
    std::vector<StepTime> times();

private:
    struct Tally {
        std::uint64_t launches = 0;
        double early = 0; ///< Of the first launches, which are all timed.
        double sampled = 0;
        std::uint64_t samples = 0;
    };
    struct Pending {
        Tally* tally;
        bool isSample;
        cl::Event event;
    };

    void collectOldest();

    std::map<StepId, Tally> m_tallies;
    std::deque<Pending> m_pending;
};

} // namespace kp
