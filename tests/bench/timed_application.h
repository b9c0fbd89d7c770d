#pragma once

#include "base/failure.h"
#include "base/stopwatch.h"

#include <QApplication>
#include <QTimer>
#include <QWidget>

#include <functional>
#include <utility>

namespace kp {

/// Times what the GUI thread does: how long until something is painted, and the longest that one event takes.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    /// From the start of `act` until `isDone` holds, which is asked after each event that painted `widget`; with no
    /// widget, after every event.
    double millisecondsUntil(const QWidget* widget, const std::function<bool()>& isDone,
                             const std::function<void()>& act) {
        m_widget = widget;
        m_isDone = isDone;
        QTimer patience;
        patience.setSingleShot(true);
        patience.start(40000);
        const Stopwatch stopwatch;
        m_isActing = true;
        act();
        m_isActing = false;
        while (m_isDone && patience.isActive())
            processEvents(QEventLoop::WaitForMoreEvents);
        if (std::exchange(m_isDone, nullptr))
            refuse("The window did not show what was waited for.");
        return stopwatch.milliseconds() - m_sinceDone.milliseconds();
    }

    /// As QTest::qWait, but it answers at once, as the real event loop does.
    static void pause(int milliseconds) {
        QEventLoop loop;
        QTimer::singleShot(std::max(0, milliseconds), Qt::PreciseTimer, &loop, &QEventLoop::quit);
        loop.exec();
    }

    /// Since the last call.
    double takeLongestStall() { return std::exchange(m_longestStall, 0); }

    bool notify(QObject* receiver, QEvent* event) override {
        m_hasPainted |= receiver == m_widget && event->type() == QEvent::Paint;
        const Stopwatch stopwatch;
        ++m_depth;
        const bool result = QApplication::notify(receiver, event);
        if (--m_depth > 0)
            return result;
        m_longestStall = std::max(m_longestStall, stopwatch.milliseconds());
        if ((std::exchange(m_hasPainted, false) || !m_widget) && !m_isActing && m_isDone && m_isDone()) {
            m_isDone = nullptr;
            m_sinceDone = {};
        }
        return result;
    }

private:
    const QWidget* m_widget = nullptr;
    std::function<bool()> m_isDone;
    Stopwatch m_sinceDone;
    double m_longestStall = 0;
    int m_depth = 0;
    bool m_hasPainted = false;
    bool m_isActing = false;
};

} // namespace kp
