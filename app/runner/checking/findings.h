#pragma once

#include "runner/checking/probe_record.h"
#include "runner/checking/probed_launch.h"

#include <set>

namespace kp {

/// What a check has found, in words. Each kind is said once for each line, of the lowest work-item in the first launch
/// that had it, so the report does not depend on the schedule.
class Findings {
public:
    /// All but races, which a log only hints at.
    void add(const ProbedLaunch& launch, const LaunchLog& log);
    void addRace(const ProbedLaunch& launch, const std::string& array, Message message);
    /// Its unset cells then go unsaid: a read that overtakes its write finds nothing there, but that is one bug.
    void noteRaceIn(const std::string& array) { m_raced.insert(array); }

    /// `hasSeenAllWrites` is false if groups or code went unwatched, so that nothing can be called unwritten.
    Messages messages(bool hasSeenAllWrites) const;
    const std::vector<Unchecked>& unchecked() const { return m_unchecked; }

private:
    /// Findings with one key are one.
    struct Key {
        uint what = 0;
        ProbeSite::Kind kind{};
        Location line;
        std::string array;

        auto operator<=>(const Key&) const = default; // NOLINT(modernize-use-nullptr): it has no pointer
    };
    struct Finding {
        std::array<std::uint64_t, 3> rank; ///< The launch first.
        Message message;
        std::string array;
        std::uint64_t times = 0;
    };

    void addEntry(const ProbedLaunch& launch, const kp_entry& entry, std::uint64_t times);
    void addSplits(const ProbedLaunch& launch, const LaunchLog& log);
    void keep(const Key& key, Finding finding);

    std::map<Key, Finding> m_found;
    std::set<std::string> m_raced;
    std::vector<Unchecked> m_unchecked;
};

} // namespace kp
