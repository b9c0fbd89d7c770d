#pragma once

#include "protocol/wire/channel.h"

#include <thread>

namespace kp {

/// Takes over descriptor 1, where drivers put a kernel's printf output, and sends the text on as it comes. What was
/// printed before a crash or a hang thus reaches the user. It lives as long as the process.
class PrintfRelay {
public:
    explicit PrintfRelay(Channel& channel);

    void beginRun();
    /// Sends what is left, and returns whether the run's output was cut.
    bool endRun();

    /// Within a run: what is printed while it is muted is dropped, and not counted.
    void setMuted(bool isMuted);

    static constexpr std::size_t limit = 1 << 20;

private:
    void sendWaiting();

    Channel& m_channel;
    Descriptor m_pipe;
    std::mutex m_mutex;
    bool m_running = false; ///< Outside a run, output is a driver's own chatter.
    std::size_t m_printed = 0;
};

} // namespace kp
