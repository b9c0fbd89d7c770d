#pragma once

#include "base/worker.h"

#include <optional>

namespace kp {

/// A thread on which jobs take turns. It starts with the first. Destroying it stops the job under way, and waits for
/// it.
class JobThread {
public:
    ~JobThread();

    /// As Worker::post(). `stop` is what interrupt() requests while the task is under way.
    void post(int tag, const std::stop_source& stop, Worker::Task task);
    void interrupt();
    /// Waits for all that was posted. Only for when the program ends.
    void drain();

private:
    std::mutex m_mutex;
    std::stop_source m_present{std::nostopstate};
    bool m_isClosing = false;
    std::optional<Worker> m_worker;
};

} // namespace kp
