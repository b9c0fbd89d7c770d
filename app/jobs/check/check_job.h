#pragma once

#include "jobs/run/run_job.h"

namespace kp {

/// Whether Oclgrind and our plugin for it are both here.
bool hasSimulator();
/// Fails, saying what to install, unless they are.
void requireSimulator();

/// Runs a project on Oclgrind, in a runner of its own. The outcome's runner then answers the requests of
/// protocol/check.h, and reads of the buffers, for as long as it is held.
class CheckJob {
public:
    using Progress = std::function<void(const CheckProgress&)>;

    CheckJob(AnalyserClient& analyser, Project project, RunJob::Options options, bool quick = false);

    /// Blocks. Every failure, a missing simulator too, is in the outcome. After a stop or a timeout it
    /// has the findings so far.
    /// `tell` is called on another thread, every 100 ms.
    Outcome run(const Progress& tell = [](const CheckProgress&) {});
    /// Any thread may call it during run(). It does not wait, and is 50 ms old at most.
    CheckProgress progress() const;

private:
    DeviceLink openSimulator() const;
    void follow(Peer& runner, const Progress& tell, const std::stop_token& stop);

    AnalyserClient& m_analyser;
    Project m_project;
    RunJob::Options m_options;
    bool m_quick;
    mutable std::mutex m_mutex;
    CheckProgress m_progress;
};

} // namespace kp
