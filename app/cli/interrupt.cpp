#include "cli/interrupt.h"

#include <atomic>
#include <csignal>

namespace kp {
namespace {

std::atomic<bool> interrupted = false;

} // namespace

StopOnInterrupt::StopOnInterrupt() {
    std::signal(SIGINT, [](int) {
        interrupted = true;
        std::signal(SIGINT, SIG_DFL);
    });
    m_listener = std::jthread([this](const std::stop_token& done) {
        while (!done.stop_requested() && !interrupted)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        m_stop.request_stop();
    });
}

} // namespace kp
