#include "document/tools/judging.h"

namespace kp {

Judging::Judging(Workbench& workbench) {
    workbench.track(m_jobs);
    connect(&m_jobs, &JobTracker::busyChanged, this, &Judging::busyChanged);
    connect(&m_jobs, &JobTracker::failed, this, &Judging::failed);
}

void Judging::start(const Task& task, const SourceText& answer, const DeviceEntry& device) {
    constexpr Seconds trialTimeout{20};
    m_jobs.stop();
    m_jobs.start([=, this, prepared = m_prepared](const Job& job) -> Delivery {
        if (std::exchange(prepared->deviceId, device.id) != device.id || !prepared->examiner)
            prepared->examiner.emplace(task, Examiner::Options{device, trialTimeout}, job.stop);
        const auto progress = [&](std::size_t index) { job.report([=, this] { emit trialBegan(index); }); };
        return [this, verdict = prepared->examiner->judge(answer, job.stop, progress)] { emit finished(verdict); };
    });
}

void Judging::cancel() {
    m_jobs.stop();
    m_jobs.drop();
}

void Judging::forgetTask() {
    cancel();
    m_prepared = std::make_shared<Prepared>();
}

} // namespace kp
