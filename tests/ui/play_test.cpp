#include "window_support/user.h"

using namespace kp;

namespace {

/// v[0] counts the passes, v[1] is the counter, and v[2] says which version of the kernel ran.
QString counting(const QString& version) {
    return "kernel void begin(global float* v) { v[0] = 0; v[3] += 1; }\n"
           "kernel void k(global float* v, int t, float gain) { v[0] += 1; v[1] = t; v[2] = " +
           version + "; }";
}

std::string setupWith(std::string_view loop, std::string_view rest) {
    return fmt::format(
        "constants.gain = 1.0\nbuffers.v.shape = 4\nranges.gain = [0.0, 9.0]\n"
        "steps = [{{ kernel = 'begin', global = 1 }}, {{ kernel = 'k', global = 1, counter = 't', {} }}]\n{}",
        loop, rest);
}

double resultAt(const User& user, int index) {
    return user.cell("v result", index).text.toDouble();
}

} // namespace

class PlayTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    Path write(const QString& source, std::string_view setup) const {
        m_box.write("k.run.toml", setup);
        return m_box.write("k.cl", source.toStdString());
    }

private slots:
    void stepsResetsAndPlaysToTheEnd() {
        const User user(
            {write(counting("gain"), setupWith("repeat = 20", "play.passes = 3\nexpect.v.values = [20, 19, 1, 1]"))});
        for (const char* wanted : {"3 2 1 1", "6 5 1 1"}) {
            user.press("Shift+F10");
            user.waitUntilIdle();
            EVENTUALLY_EQUAL(user.column("v result", 4), wanted);
        }
        user.press("Ctrl+Shift+P");
        user.waitUntilIdle();
        EVENTUALLY_EQUAL(user.column("v result", 4), "0 0 0 1");
        user.press("Ctrl+P");
        EVENTUALLY_CONTAINS(user.status(), "all 4 values match");
        QVERIFY(user.status().startsWith("Ran its last part in"));
    }

    void continuingPastTheLoopsCountRunsTheStepsAgain() {
        const User user({write(counting("gain"), setupWith("repeat = 2", "play = { endless = true, passes = 5 }"))});
        user.press("Shift+F10");
        user.waitUntilIdle();
        EVENTUALLY_EQUAL(user.column("v result", 4), "5 4 1 1");
        user.paste(counting("gain + 10"));
        user.press("F6");
        EVENTUALLY_EQUAL(user.column("v result", 4), "2 1 11 2");
    }

    void stopAlsoDropsASlidersRerun() {
        const User user(
            {write(counting("gain; while (((volatile global float*)v)[0] > 0) {}"), setupWith("repeat = 2", ""))});
        user.press("Ctrl+9");
        user.press("Ctrl+Return");
        EVENTUALLY_CONTAINS(user.status(), "Running");
        EVENTUALLY(user.find<QSlider>("slider gain"));
        QTest::keyClick(user.find<QSlider>("slider gain"), Qt::Key_End);
        user.press("Ctrl+.");
        EVENTUALLY(!user.find<QAction>("Stop")->isEnabled());
        QCOMPARE(user.status(), "Stopped");
    }

    void withoutALoopItSaysHowToMakeOne() {
        const User user;
        user.press("Ctrl+P");
        EVENTUALLY_CONTAINS(user.status(), "no loop to play");
    }

    void editsSwapInAndKeepTheState() {
        const User user({write(counting("gain"), setupWith("repeat = 2", "play.endless = true"))});
        user.press("Ctrl+P");
        EVENTUALLY(resultAt(user, 0) > 5);
        user.paste(counting("gain + 10"));
        EVENTUALLY_EQUAL(resultAt(user, 2), 11);

        user.paste(counting("gain + nothing"));
        EVENTUALLY_CONTAINS(user.status(), "Playing the last version that worked");
        const double passes = resultAt(user, 0);
        EVENTUALLY(resultAt(user, 0) > passes);
        user.paste(counting("gain + 20"));
        EVENTUALLY_EQUAL(resultAt(user, 2), 21);

        user.set("Local size", "7"); // The device refuses it only at the launch.
        EVENTUALLY_CONTAINS(user.status(), "Playing the last version that worked");
        user.set("Local size", "");
        user.press("Ctrl+9");
        QTest::keyClick(user.find<QSlider>("slider gain"), Qt::Key_End);
        EVENTUALLY_CONTAINS(user.label("playProgress"), "fps");
        user.press("Ctrl+3");
        EVENTUALLY_EQUAL(resultAt(user, 2), 29);

        user.press("Ctrl+P");
        EVENTUALLY_CONTAINS(user.status(), "Paused");
        EVENTUALLY_EQUAL(user.find<QLabel>("playProgress")->text(), QString("pass %1").arg(resultAt(user, 0)));
        QCOMPARE(resultAt(user, 1), resultAt(user, 0) - 1);
        QCOMPARE(resultAt(user, 3), 1); // The step before the loop has run only once.
        const double paused = resultAt(user, 0);
        user.press("Shift+F10");
        EVENTUALLY_EQUAL(resultAt(user, 0), paused + 1);
    }

    void pausesAtThePassThatMakesTheFirstNaN() {
        const User user({write(counting("sqrt(36.0f - t)"), setupWith("repeat = 1000", "play.passes = 10"))});
        user.press("Ctrl+9");
        EVENTUALLY(user.find<QWidget>("pauseAtNaN")->isVisible());
        user.click("pauseAtNaN");
        QVERIFY(user.find<QCheckBox>("pauseAtNaN")->isChecked());
        user.click("playButton");
        EVENTUALLY_CONTAINS(user.status(), "Pass 38 left the first NaN, in v[2]");
        user.press("Ctrl+3");
        QVERIFY(user.grid().current() == user.position("v result", 2));
        EVENTUALLY_EQUAL(resultAt(user, 1), 37);
    }

    void stopRunAndCrashesEndIt() {
        const User user({write(counting("gain"), setupWith("repeat = 2", "play.endless = true"))});
        const auto playAWhile = [&] {
            user.press("Ctrl+P");
            EVENTUALLY_CONTAINS(user.status(), "Playing");
            EVENTUALLY(resultAt(user, 0) > 2);
        };
        playAWhile();
        user.run();
        EVENTUALLY_EQUAL(user.column("v result", 2), "2 1");
        playAWhile();
        user.paste(counting("1; v[1L << 40] = 0"));
        EVENTUALLY_CONTAINS(user.log(), "crashed");
        user.waitUntilIdle();
        user.paste(counting("gain"));
        playAWhile();
        user.press("Ctrl+.");
        EVENTUALLY_EQUAL(user.status(), "Stopped");
        playAWhile(); // The window closes while it plays.
    }
};

WINDOW_SUITE(PlayTest)
#include "play_test.moc"
