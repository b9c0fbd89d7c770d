#pragma once

#include <QCoreApplication>

#include <deque>
#include <functional>
#include <memory>
#include <mutex>

namespace kp {

/// Carries work from other threads to the thread that made it. What is sent after it has gone is dropped.
class Inbox : private QObject {
    /// The work waits here and not in Qt's queue, whose locks a thread sanitizer cannot see.
    struct State {
        std::mutex mutex;
        QObject* receiver;
        std::deque<std::function<void()>> waiting;
    };

public:
    class Address {
    public:
        explicit Address(std::shared_ptr<State> state) : m_state(std::move(state)) {}

        void send(std::function<void()> work) const {
            const std::lock_guard lock(m_state->mutex);
            if (!m_state->receiver)
                return;
            m_state->waiting.push_back(std::move(work));
            QCoreApplication::postEvent(m_state->receiver, new QEvent(QEvent::User));
        }

    private:
        std::shared_ptr<State> m_state;
    };

    Inbox() { m_state->receiver = this; }
    ~Inbox() override {
        std::deque<std::function<void()>> dropped; // Outside the lock, as what it holds may send.
        const std::lock_guard lock(m_state->mutex);
        m_state->receiver = nullptr;
        dropped.swap(m_state->waiting);
    }

    Address address() const { return Address(m_state); }
    void send(std::function<void()> work) const { address().send(std::move(work)); }

private:
    void customEvent(QEvent*) override {
        std::unique_lock lock(m_state->mutex);
        const std::function<void()> work = std::move(m_state->waiting.front());
        m_state->waiting.pop_front();
        lock.unlock();
        work();
    }

    std::shared_ptr<State> m_state = std::make_shared<State>();
};

} // namespace kp
