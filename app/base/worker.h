#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace kp {

/// A thread that does tasks in order. Destroying it drops the queued tasks and waits for the one under way.
class Worker {
public:
    using Task = std::function<void()>;

    Worker();

    void post(Task task);
    /// Takes the place of any queued task with the same non-zero tag: the newest request wins.
    void post(int tag, Task task);

private:
    void serve(const std::stop_token& stop);

    std::mutex m_mutex;
    std::condition_variable_any m_posted;
    std::deque<std::pair<int, Task>> m_queue;
    std::jthread m_thread;
};

} // namespace kp
