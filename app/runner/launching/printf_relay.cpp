#include "runner/launching/printf_relay.h"

#include <array>
#include <cstdio>

#include <unistd.h>

namespace kp {

PrintfRelay::PrintfRelay(Channel& channel) : m_channel(channel) {
    auto [reading, writing] = Descriptor::pipe();
    m_pipe = std::move(reading);
    dup2(writing.number(), STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    std::thread([this] {
        while (m_pipe.waitReadable(-1))
            sendWaiting();
    }).detach();
}

void PrintfRelay::beginRun() {
    endRun();
    const std::lock_guard lock(m_mutex);
    m_running = true;
    m_printed = 0;
}

bool PrintfRelay::endRun() {
    std::fflush(stdout);
    sendWaiting();
    const std::lock_guard lock(m_mutex);
    m_running = false;
    return m_printed > limit;
}

void PrintfRelay::setMuted(bool isMuted) {
    endRun();
    const std::lock_guard lock(m_mutex);
    m_running = !isMuted;
}

void PrintfRelay::sendWaiting() {
    const std::lock_guard lock(m_mutex);
    std::array<char, 1 << 16> text; // NOLINT: filled by the read
    while (m_pipe.waitReadable(0)) {
        const std::size_t count = m_pipe.readSome(text.data(), text.size());
        if (count == 0)
            return;
        if (m_running && m_printed < limit)
            m_channel.send({Frame::Kind::Printed, 0, std::string(text.data(), std::min(count, limit - m_printed))});
        m_printed += m_running ? count : 0;
    }
}

} // namespace kp
