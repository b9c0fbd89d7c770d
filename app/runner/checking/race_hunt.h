#pragma once

#include "runner/checking/findings.h"

namespace kp {

/// A shadow tells only that an array has a race. This has a replay log the accesses around it, and finds both sides.
class RaceHunt {
public:
    /// From the first pass. Only a step's first race in each array is followed up.
    void suspect(const ProbedLaunch& launch, const LaunchLog& log);
    bool hasSuspects() const { return !m_suspects.empty(); }

    void aim(const ProbedLaunch& launch, std::vector<kp_description>& descriptions) const;
    /// From the replay.
    void confirm(const ProbedLaunch& launch, const LaunchLog& log);

    /// Those that are not confirmed are told with what is known of them.
    void addTo(Findings& findings) const;

private:
    struct Suspect {
        ProbedLaunch launch;
        ProbedArray array;
        kp_entry entry;
        Messages races;
    };

    std::vector<Suspect> m_suspects;
};

} // namespace kp
