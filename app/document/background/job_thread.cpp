#include "document/background/job_thread.h"

#include <future>

namespace kp {

JobThread::~JobThread() {
    std::unique_lock lock(m_mutex);
    m_isClosing = true;
    lock.unlock();
    interrupt();
}

void JobThread::post(int tag, const std::stop_source& stop, Worker::Task task) {
    if (!m_worker)
        m_worker.emplace();
    m_worker->post(tag, [this, stop, task = std::move(task)] {
        std::unique_lock lock(m_mutex);
        if (m_isClosing)
            return;
        m_present = stop;
        lock.unlock();
        task();
    });
}

void JobThread::interrupt() {
    std::unique_lock lock(m_mutex);
    std::stop_source present = m_present;
    lock.unlock();
    present.request_stop();
}

void JobThread::drain() {
    const auto done = std::make_shared<std::promise<void>>();
    post(0, {}, [done] { done->set_value(); });
    done->get_future().wait();
}

} // namespace kp
