#include "window_support/user.h"

#include <QApplication>
#include <QMenuBar>
#include <QSettings>
#include <QToolBar>

using namespace kp;

namespace {

QString lessonFile(const std::string& name) {
    return qs(readText(KERNELPAD_SOURCE_DIR "/kernels/lessons/" + name));
}

QString textOf(const QWidget& window, const char* name) {
    return window.findChild<QTextBrowser*>(name)->toPlainText();
}

QString achievementOf(const QWidget& window, int lesson) {
    return window.findChild<QComboBox*>("lessonChoice")->itemData(lesson, Qt::ToolTipRole).toString();
}

QString verdictOf(const User& user) {
    user.press("F4");
    user.waitUntilIdle();
    return user.label("verdict");
}

QStringList visibleDocks(const QWidget& window) {
    QStringList names;
    for (const QDockWidget* dock : window.findChildren<QDockWidget*>())
        if (dock->isVisible())
            names << dock->objectName();
    names.sort();
    return names;
}

} // namespace

class TeachingTest : public QObject {
    Q_OBJECT

private slots:
    void aLessonIsFailedHintedPassedAndRemembered() {
        const User user;
        user.press("Shift+F4");
        QVERIFY(textOf(user.window(), "lessonText").startsWith("One work-item, one element"));
        user.click("nextLesson");
        QCOMPARE(user.editor().text(), lessonFile("02-bounds-guard/start.cl"));
        QVERIFY2(verdictOf(user).startsWith("Trial 1 of 4 (n = 10, group = 16, seed = 1) fails"),
                 qPrintable(user.label("verdict")));
        user.clickText("02-bounds-guard.cl:5", "verdictMessages");
        QCOMPARE(user.editor().locationOf(user.editor().SendScintilla(QsciScintilla::SCI_GETCURRENTPOS)).line, 5);

        user.click("hint");
        QVERIFY(textOf(user.window(), "lessonText").contains("Hint 1"));
        QVERIFY(!textOf(user.window(), "lessonText").contains("Hint 2"));
        user.click("solution");
        const QString solution = user.editor().text();
        QCOMPARE(solution, lessonFile("02-bounds-guard/solution.cl"));
        QVERIFY(verdictOf(user).contains("fails")); // It is the answer that is judged, not the tab in front.

        user.paste(solution);
        QVERIFY(user.label("verdict").contains("has changed"));
        QCOMPARE(verdictOf(user), "Passed all 4 trials, and Check found no bugs.");
        user.paste(solution + "// mine");
        QVERIFY(user.window().close());

        MainWindow again({});
        again.show();
        again.findChild<QAction*>("Show the Lesson")->trigger();
        QCOMPARE(again.findChild<EditorTabs*>()->current()->text(), solution + "// mine");
        QVERIFY(textOf(again, "lessonText").contains("Hint 1"));
        QCOMPARE(achievementOf(again, 0), "Not passed yet");
        QCOMPARE(achievementOf(again, 1), "Passed");

        again.findChild<QAction*>("Start This Lesson Over")->trigger();
        CodeEditor& editor = *again.findChild<EditorTabs*>()->current();
        QCOMPARE(editor.text(), lessonFile("02-bounds-guard/start.cl"));
        QCOMPARE(achievementOf(again, 1), "Not passed yet");
        editor.undo();
        QCOMPARE(editor.text(), solution + "// mine");
    }

    void theLearnersSetupDoesNotCountButCanShowATrial() {
        const User user;
        user.press("Shift+F4");
        user.click("nextLesson");
        user.paste(lessonFile("02-bounds-guard/solution.cl").replace("i < n", "i < 10"));
        user.editor().document().setup->edit({}, [](Setup& setup) { setup.expect.clear(); });
        QVERIFY2(verdictOf(user).startsWith("Trial 2 of 4 (n = 64"), qPrintable(user.label("verdict")));
        user.click("tryTrial");
        user.waitUntilIdle();

        EVENTUALLY_EQUAL(user.cell("sum result", 10).text, "not written");
    }

    void aTestEndsOnStopOnAnEditAndOnAnotherLesson() {
        const User user;
        user.press("Shift+F4");
        const QString endless = "kernel void convert(global float* c, global float* f) { while (c[0] < 99) {} }";
        user.paste(endless);
        user.press("F4");
        EVENTUALLY(user.label("verdict").startsWith("Trial 1"));
        user.press("Ctrl+.");
        QCOMPARE(user.label("verdict"), "Stopped.");
        QVERIFY(!user.find<QAction>("Stop")->isEnabled());

        user.press("F4");
        EVENTUALLY(user.label("verdict").startsWith("Trial 1"));
        user.paste(lessonFile("01-one-element/solution.cl"));
        QVERIFY(user.label("verdict").contains("has changed"));

        // A verdict that passes is on its way, and must not count for the next lesson.
        user.press("F4");
        EVENTUALLY(user.label("verdict").startsWith("Trial"));
        user.click("nextLesson");
        QVERIFY(verdictOf(user).contains("fails"));
        QCOMPARE(achievementOf(user.window(), 1), "Not passed yet");
    }

    void aTeachersFolderOpens() {
        const Sandbox sandbox;
        for (const char* lesson : {"2 copy/", "10 later/", "3 broken/"}) {
            const std::string folder = lesson;
            sandbox.write(folder + "text.md", "# " + folder + "\n\nUse <b>x</b>.");
            sandbox.write(folder + "given.h", "#define GAIN 3");
            sandbox.write(folder + "in.csv", "1\n2\n");
            sandbox.write(folder + "start.cl", "#include \"given.h\"\nkernel void k(global int* v) { v[0] *= GAIN; }");
            sandbox.write(folder + "solution.cl", "kernel void k(global int* v) { v[0] *= 3; }");
            sandbox.write(folder + "start.run.toml",
                          "buffers.v.init.file = 'in.csv'\nsteps = [{ kernel = 'k', global = 1 }]");
            sandbox.write(folder + "lesson.toml", folder == "3 broken/" ? "hint = []" : "");
        }
        const User user({sandbox.path()});
        QCOMPARE(user.find<QComboBox>("lessonChoice")->itemText(1), "2. 10 later/");
        QVERIFY(textOf(user.window(), "lessonText").contains("Use <b>x</b>."));
        QVERIFY(
            textOf(user.window(), "verdictMessages").contains("Unknown key 'hint'. The nearest known key is 'hints'."));
        user.run();
        EVENTUALLY_EQUAL(user.column("v result", 2), "3 2");
        QCOMPARE(verdictOf(user), "Passed the trial, and Check found no bugs.");
    }

    void presentationEnlargesHidesAndRestores() {
        const User user;
        user.find<QDockWidget>("Log")->hide();
        QApplication::processEvents();
        const QStringList docks = visibleDocks(user.window());
        const QRect table = user.find<QDockWidget>("Data")->geometry();
        const auto heights = [&] {
            return std::array{user.editor().textHeight(0), user.grid().rectOf({0, 0}).height(),
                              user.find<QLabel>("status")->fontMetrics().height(),
                              user.window().findChild<WatchPane*>()->findChild<QLineEdit*>()->fontMetrics().height()};
        };
        const auto normal = heights();

        user.press("F11");
        QCOMPARE(visibleDocks(user.window()), QStringList{"Data"});
        QVERIFY(!user.window().menuBar()->isVisible() && !user.find<QToolBar>("toolbar")->isVisible());
        for (std::size_t index = 0; index < normal.size(); ++index)
            QVERIFY2(heights()[index] > normal[index] * 1.25, qPrintable(QString::number(index)));
        user.press("Ctrl+Return");
        QVERIFY(user.find<QAction>("Stop")->isEnabled());
        user.waitUntilIdle();

        user.press("F11");
        QCOMPARE(visibleDocks(user.window()), docks);
        QCOMPARE(heights(), normal);
        EVENTUALLY_EQUAL(user.find<QDockWidget>("Data")->geometry(), table);

        user.press("F11");
        QVERIFY(user.window().close());
        MainWindow again({});
        again.show();
        QCOMPARE(visibleDocks(again), docks);
        QCOMPARE(again.dockWidgetArea(again.findChild<QDockWidget*>("Data")), Qt::BottomDockWidgetArea);
        QVERIFY(again.findChild<QToolBar*>("toolbar")->isVisible());
    }
};

WINDOW_SUITE(TeachingTest)
#include "teaching_test.moc"
