#pragma once

#include "base/stopwatch.h"
#include "jobs/run/run_job.h"
#include "jobs/trials/verifier.h"
#include "jobs/tune/tuning.h"

#include <deque>
#include <list>

namespace kp {

/// `device`, then one device of the same make for each other host that has one.
std::vector<DeviceEntry> twinsOf(const DeviceEntry& device, const std::vector<DeviceEntry>& all);

/// Tries a space's configurations on one or more devices of the same make. Each device works in rounds: several
/// runners build and verify at once, then what they verified is timed, one by one.
class TuneJob {
public:
    struct Options {
        RunJob::Options job;
        Timeout budget;          ///< For the whole sweep, which then tries the configurations in a shuffled order.
        std::size_t runners = 0; ///< On each machine; 0 goes by its cores.
        /// Called on any of the job's threads, one call at a time.
        std::function<void(const Tuning&)> progress = [](const Tuning&) {};
    };

    TuneJob(const std::vector<DeviceEntry>& devices, Project project, Options options);

    /// Blocks. After a stop it has what was done.
    Tuning run();

private:
    struct Candidate {
        Configuration configuration;
        std::unique_ptr<RunJob> job;
    };
    struct Lane {
        explicit Lane(const DeviceEntry& device) : link(device, nullptr) {}

        AnalyserClient analyser;
        DeviceLink link;
        std::vector<Candidate> verified;
    };
    struct Site {
        std::list<Lane> lanes;
        bool isLost = false;
    };

    SweepSpace chooseSpace();
    void sweepOn(Site& site);
    void playRound(Site& site, std::size_t batch);
    void confirmLeaders(Site& site);
    Candidate verify(Lane& lane, const Configuration& configuration);
    std::optional<Timing> time(Lane& lane, Candidate& candidate, Seconds budget, std::optional<double> toBeat);
    void record(Site& site, Lane& lane, const Candidate& candidate, std::optional<Timing> timing);
    std::optional<Configuration> takeNext(const Site& site);
    bool hasWorkFor(const Site& site) const;
    void report();

    Project m_project;
    Options m_options;
    std::list<Site> m_sites;
    std::optional<Verifier> m_verifier;
    Stopwatch m_stopwatch;

    mutable std::recursive_mutex m_mutex;
    std::deque<Configuration> m_waiting;
    std::vector<Configuration> m_retried;
    Tuning m_tuning;
};

} // namespace kp
