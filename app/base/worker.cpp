#include "base/worker.h"

namespace kp {

Worker::Worker() : m_thread([this](const std::stop_token& stop) { serve(stop); }) {}

void Worker::post(Task task) {
    post(0, std::move(task));
}

void Worker::post(int tag, Task task) {
    {
        const std::lock_guard lock(m_mutex);
        if (tag != 0)
            std::erase_if(m_queue, [tag](const auto& queued) { return queued.first == tag; });
        m_queue.emplace_back(tag, std::move(task));
    }
    m_posted.notify_one();
}

void Worker::serve(const std::stop_token& stop) {
    while (true) {
        std::unique_lock lock(m_mutex);
        m_posted.wait(lock, stop, [this] { return !m_queue.empty(); });
        if (stop.stop_requested())
            return;
        const Task task = std::move(m_queue.front().second);
        m_queue.pop_front();
        lock.unlock();
        task();
    }
}

} // namespace kp
