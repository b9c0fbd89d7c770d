#pragma once

#include "jobs/run/run_job.h"

namespace kp {

/// Runs a project with probes in it. The outcome's runner then answers the requests of protocol/check.h, until it runs
/// something else.
class CheckJob {
public:
    using Progress = std::function<void(const CheckProgress&)>;

    CheckJob(AnalyserClient& analyser, DeviceLink& device, Project project, RunJob::Options options);

    /// Plans, and builds both the source and its copy. False if something is wrong. With `compilesAhead` it readies the
    /// launches too, for a check that is not asked for yet.
    bool prepare(bool compilesAhead = false);
    /// After prepare(). After a stop or a timeout the outcome has the findings so far. `tell` is called on another
    /// thread, every 100 ms.
    void run(
        bool isQuick = false, const Progress& tell = [](const CheckProgress&) {});

    const Outcome& outcome() const { return m_outcome; }
    const RunJob& plainJob() const { return m_job; }

private:
    AnalyserClient& m_analyser;
    DeviceLink& m_device;
    RunJob::Options m_options;
    RunJob m_job;
    Outcome m_outcome;
};

} // namespace kp
