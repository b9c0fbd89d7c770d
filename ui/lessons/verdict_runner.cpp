#include "ui/lessons/verdict_runner.h"

namespace kp {
namespace {

constexpr Seconds trialTimeout{20};

} // namespace

VerdictRunner::~VerdictRunner() {
    m_stop.request_stop();
}

void VerdictRunner::start(const Task& task, const SourceText& answer, const std::optional<DeviceEntry>& device) {
    std::exchange(m_stop, {}).request_stop();
    setBusy(true);
    m_worker.post(1, [=, this, stop = m_stop.get_token(), prepared = m_prepared] {
        const auto report = [&](bool isLast, const std::function<void()>& tell) {
            m_inbox.send([=, this] {
                if (stop.stop_requested())
                    return;
                setBusy(!isLast);
                tell();
            });
        };
        try {
            const std::string deviceId = device ? device->id : "";
            if (std::exchange(prepared->deviceId, deviceId) != deviceId || !prepared->examiner)
                prepared->examiner.emplace(task, Examiner::Options{device, trialTimeout}, stop);
            const Verdict verdict = prepared->examiner->judge(
                answer, stop, [&](std::size_t index) { report(false, [=, this] { emit trialBegan(index); }); });
            report(true, [=, this] { emit finished(verdict); });
        } catch (const std::exception&) {
            report(true, [this, failure = currentFailure()] { emit failed(failure); });
        }
    });
}

void VerdictRunner::cancel() {
    m_stop.request_stop();
    setBusy(false);
}

void VerdictRunner::forgetTask() {
    cancel();
    m_prepared = std::make_shared<Prepared>();
}

void VerdictRunner::setBusy(bool isBusy) {
    if (std::exchange(m_isBusy, isBusy) != isBusy)
        emit busyChanged();
}

} // namespace kp
