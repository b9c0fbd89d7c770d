// Times the real window, from a key press to the painted result. Prints "name milliseconds" lines.

#include "base/stopwatch.h"
#include "ui/support/user.h"

#include <QApplication>
#include <QRandomGenerator>

using namespace kp;

namespace {

double untilShown(const User& user, const QString& value, const std::function<void()>& act) {
    const Stopwatch stopwatch;
    act();
    while (user.column("out result", 1) != value && stopwatch.milliseconds() < 60000)
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    user.grid().viewport()->repaint();
    return stopwatch.milliseconds();
}

void measure(const User& user) {
    for (int round = 0; round < 7; ++round) {
        for (const int pause : {0, 1000}) {
            QTest::qWait(1000);
            const int fresh = QRandomGenerator::global()->bounded(1 << 30); // New to every cache.
            user.paste(
                QString("kernel void k(global int* out, int add) { out[get_global_id(0)] = %1 + add; }").arg(fresh));
            QTest::qWait(pause);
            const int add = user.row("add") ? user.value("add").toInt() : 3;
            fmt::print("{} {}\n", pause ? "pause" : "at-once",
                       untilShown(user, QString::number(fresh + add), [&] { user.press("Ctrl+Return"); }));
            user.waitUntilIdle();
            user.clickRow("add");
            user.type(QString::number(add + 1));
            fmt::print("scalar {}\n",
                       untilShown(user, QString::number(fresh + add + 1), [&] { user.press("Ctrl+Return"); }));
        }
    }
}

/// The longest that the GUI thread is busy at a stretch after each key, in a file of 10,000 lines.
void measureTyping(const User& user) {
    QString source;
    for (int function = 0; function < 2500; ++function)
        source += QString("float step%1(float x) {\n    return x * %1 + sin(x);\n}\n\n").arg(function);
    user.paste(source + "kernel void k(global float* out) {\n    \n}");
    user.press("Up");
    user.press("End");
    QTest::qWait(3000);
    for (const QChar letter : QString("out[0] = step7(out[1]);")) {
        const Stopwatch sinceKey;
        user.type(letter);
        double longest = sinceKey.milliseconds();
        while (sinceKey.milliseconds() < 300) {
            const Stopwatch stretch;
            QApplication::processEvents();
            longest = std::max(longest, stretch.milliseconds());
            QTest::qSleep(1);
        }
        fmt::print("typing {}\n", longest);
    }
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    try {
        const User user;
        measure(user);
        measureTyping(user);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
