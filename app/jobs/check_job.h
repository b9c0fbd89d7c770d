#pragma once

#include "jobs/run_job.h"

namespace kp {

/// Runs a project on Oclgrind, in a runner of its own. The outcome's runner then answers the requests of
/// protocol/check.h, and reads of the buffers, for as long as it is held.
class CheckJob {
public:
    CheckJob(AnalyserClient& analyser, Project project, RunJob::Options options, bool quick = false);

    /// Blocks. Every failure, a missing simulator too, is in the outcome.
    Outcome run();
    /// Any thread may call it during run(). It waits for the runner's answer, but not for the kernel.
    CheckProgress progress() const;

private:
    DeviceLink openSimulator();

    AnalyserClient& m_analyser;
    Project m_project;
    RunJob::Options m_options;
    bool m_quick;
    mutable std::mutex m_mutex;
    std::weak_ptr<Peer> m_runner;
};

} // namespace kp
