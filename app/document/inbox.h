#pragma once

#include <QObject>

#include <functional>
#include <memory>
#include <mutex>

namespace kp {

/// Carries work from other threads to the thread that made it. What is sent after it has gone is dropped.
class Inbox {
    struct State {
        std::mutex mutex;
        QObject* receiver;
    };

public:
    class Address {
    public:
        explicit Address(std::shared_ptr<State> state) : m_state(std::move(state)) {}

        void send(std::function<void()> work) const {
            const std::lock_guard lock(m_state->mutex);
            if (m_state->receiver)
                QMetaObject::invokeMethod(m_state->receiver, std::move(work), Qt::QueuedConnection);
        }

    private:
        std::shared_ptr<State> m_state;
    };

    Inbox() { m_state->receiver = &m_receiver; }
    ~Inbox() {
        const std::lock_guard lock(m_state->mutex);
        m_state->receiver = nullptr;
    }

    Address address() const { return Address(m_state); }
    void send(std::function<void()> work) const { address().send(std::move(work)); }

private:
    QObject m_receiver;
    std::shared_ptr<State> m_state = std::make_shared<State>();
};

} // namespace kp
