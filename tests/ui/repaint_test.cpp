#include "ui/buffers/repaint_hold.h"
#include "window_support/user.h"

#include <QTest>
#include <QWidget>

using namespace kp;

namespace {

struct CountingWindow : QWidget {
    int paints = 0;

    void paintEvent(QPaintEvent*) override { ++paints; }
};

} // namespace

class RepaintTest : public QObject {
    Q_OBJECT

private slots:
    void paintingWaitsForResultsButNotForEver() {
        BufferTable table;
        CountingWindow window;
        window.show();
        QTRY_VERIFY(window.paints > 0);
        const auto holdAndChange = [&] {
            window.paints = 0;
            holdRepaints(window, table);
            holdRepaints(window, table);
            window.update();
            QCoreApplication::sendPostedEvents();
        };

        holdAndChange();
        QCOMPARE(window.paints, 0);
        emit table.resultsArrived();
        QCOMPARE(window.paints, 1);

        holdAndChange();
        QCOMPARE(window.paints, 0);
        QTRY_COMPARE(window.paints, 1);
        window.update();
        QTRY_COMPARE(window.paints, 2);
    }
};

WINDOW_SUITE(RepaintTest)
#include "repaint_test.moc"
