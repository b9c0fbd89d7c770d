#include "document/models/front_observer.h"

namespace kp {

FrontObserver::FrontObserver(Workbench& workbench) : m_workbench(workbench) {
    QObject::connect(&workbench, &Workbench::frontLeaving, &m_life, [this] {
        leave();
        m_visit = std::make_unique<QObject>();
    });
    QObject::connect(&workbench, &Workbench::frontChanged, &m_life, [this] { enter(); });
}

} // namespace kp
