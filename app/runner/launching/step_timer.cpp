#include "runner/launching/step_timer.h"

namespace kp {
namespace {

constexpr std::uint64_t earlyLaunches = 64;
constexpr std::uint64_t sampleInterval = 61; ///< A prime, so that it does not fall in step with inner loops.
constexpr std::size_t maxPending = 256;

} // namespace

cl::Event* StepTimer::nextEvent(StepId step) {
    Tally& tally = m_tallies[step];
    const std::uint64_t launch = tally.launches++;
    if (launch >= earlyLaunches && (launch - earlyLaunches) % sampleInterval != 0)
        return nullptr;
    if (m_pending.size() == maxPending)
        collectOldest();
    m_pending.push_back({&tally, launch >= earlyLaunches});
    return &m_pending.back().event;
}

void StepTimer::collectOldest() {
    const Pending& oldest = m_pending.front();
    oldest.event.wait();
    const double milliseconds = 1e-6 * static_cast<double>(oldest.event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                                           oldest.event.getProfilingInfo<CL_PROFILING_COMMAND_START>());
    (oldest.isSample ? oldest.tally->sampled : oldest.tally->early) += milliseconds;
    oldest.tally->samples += oldest.isSample;
    m_pending.pop_front();
}

std::vector<StepTime> StepTimer::times() {
    while (!m_pending.empty())
        collectOldest();
    std::vector<StepTime> times;
    for (const auto& [step, tally] : m_tallies) {
        const double scale = tally.samples == 0 ? 0
                                                : static_cast<double>(tally.launches - earlyLaunches) /
                                                      static_cast<double>(tally.samples);
        times.push_back({step, tally.launches, tally.early + scale * tally.sampled});
    }
    return times;
}

} // namespace kp
