#pragma once

#include "document/models/workbench.h"

namespace kp {

/// For a pane that shows the source in front. A change of tabs changes what it observes, and nothing else.
class FrontObserver {
public:
    explicit FrontObserver(Workbench& workbench);
    virtual ~FrontObserver() = default;

protected:
    Workbench& workbench() const { return m_workbench; }
    SourceModel& source() const { return m_workbench.front(); }

    /// Shows source(), and observes it.
    virtual void enter() = 0;
    /// Keeps in source() what is needed to show it again as it is.
    virtual void leave() {}

    /// Connects until another source comes forward.
    template <class Sender, class Signal, class Slot>
    void observe(const Sender& sender, Signal signal, Slot slot, Qt::ConnectionType type = Qt::AutoConnection) {
        QObject::connect(&sender, signal, m_visit.get(), std::move(slot), type);
    }
    /// As observe(), and calls `show` now.
    template <class Sender, class Signal>
    void showAndObserve(const Sender& sender, Signal signal, const std::function<void()>& show) {
        observe(sender, signal, show);
        show();
    }

private:
    Workbench& m_workbench;
    QObject m_life;
    std::unique_ptr<QObject> m_visit = std::make_unique<QObject>();
};

} // namespace kp
