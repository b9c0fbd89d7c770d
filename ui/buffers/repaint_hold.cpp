#include "ui/buffers/repaint_hold.h"

#include <QCoreApplication>
#include <QTimer>
#include <QWidget>

namespace kp {
namespace {

constexpr int longestHoldMilliseconds = 8;
constexpr const char* holdName = "repaintHold";

class RepaintHold : public QObject {
public:
    RepaintHold(QWidget& window, const BufferTable& table) : QObject(&window) {
        setObjectName(holdName);
        window.installEventFilter(this);
        connect(&table, &BufferTable::resultsArrived, this, &RepaintHold::release);
        QTimer::singleShot(longestHoldMilliseconds, Qt::PreciseTimer, this, &RepaintHold::release);
    }

private:
    bool eventFilter(QObject*, QEvent* event) override { return event->type() == QEvent::UpdateRequest; }

    /// It paints at once, or runs that follow each other closely could put painting off for ever.
    void release() {
        setObjectName(QString());
        parent()->removeEventFilter(this);
        deleteLater();
        QEvent request(QEvent::UpdateRequest);
        QCoreApplication::sendEvent(parent(), &request);
    }
};

} // namespace

void holdRepaints(QWidget& window, const BufferTable& table) {
    if (!window.findChild<QObject*>(holdName, Qt::FindDirectChildrenOnly))
        new RepaintHold(window, table); // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): the window owns it
}

} // namespace kp
