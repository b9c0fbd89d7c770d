#include "window_support/user.h"

#include <QScopeGuard>

#include <csignal>

using namespace kp;

namespace {

const QString fillSeven = "kernel void k(global int* v) { v[get_global_id(0)] = 7; }";

} // namespace

class WorkbenchTest : public QObject {
    Q_OBJECT

private slots:
    void opensOnAnExampleThatHasRun() {
        const User user;
        EVENTUALLY_EQUAL(user.column("squares result", 5), "1 4 9 16 100");
        QVERIFY(user.status().contains("all 5 values match"));
    }

    void everyShortcutIsInTheManualAndMeansOneThing() {
        const User user;
        const QString page = qs(readText(KERNELPAD_SOURCE_DIR "/resources/manual/shortcuts.md"));
        QList<QKeySequence> taken;
        for (const QAction* action : user.window().actions()) {
            const QString keys = action->shortcut().toString().replace("Return", "Enter").replace("Backtab", "Tab");
            QVERIFY2(page.contains(' ' + keys + ' ') || page.contains(' ' + keys + ',') || keys.isEmpty(),
                     qPrintable(keys));
            for (const QKeySequence& each : action->shortcuts())
                QVERIFY2(each.isEmpty() || !taken.contains(each), qPrintable(each.toString()));
            taken += action->shortcuts();
        }
    }

    void newFilesHaveNamesOfTheirOwn() {
        const User user;
        for (const char* name : {"untitled.cl", "untitled2.cl", "untitled3.cl"}) {
            user.press("Ctrl+N");
            user.type("x");
            COMPARE_TEXT(user.editor().document().path.filename().string(), name);
        }
    }

    void largeBuffersTakeTheSparesPlace() {
        const User user;
        user.press("Ctrl+N");
        user.paste("kernel void k(global int* v) { v[get_global_id(0)] = 1; }");
        EVENTUALLY(user.row("v"));
        EVENTUALLY_EQUAL(User::runners().size(), 2U);
        user.set("v/Shape", "1 << 27");
        EVENTUALLY_EQUAL(User::runners().size(), 1U);
        user.set("v/Shape", "n");
        EVENTUALLY_EQUAL(User::runners().size(), 2U);
    }

    void textShowsAsText() {
        const User user;
        user.press("Ctrl+8");
        user.clickItem(
            user.find<QTreeWidget>("examples")->findItems("Hello", Qt::MatchStartsWith | Qt::MatchRecursive).at(0));
        EVENTUALLY_EQUAL(user.column("plain result", 5), "H e l l o");
    }

    void typeEditRunRead() {
        const User user;
        user.press("Ctrl+N");
        user.type("kernel void add(global const int* a, global int* b, int k) {\nb[get_global_id(0)] = "
                  "a[get_global_id(0)] + k;\n}");
        user.set("k", "100");
        user.clickCell("a input", 0);
        user.type("5\n6\n");
        EVENTUALLY_EQUAL(user.column("a input", 2), "5 6");
        QCOMPARE(user.column("b result", 1), ""); // Nothing has run yet.
        user.run();
        EVENTUALLY_EQUAL(user.column("b result", 2), "105 106");
        QCOMPARE(user.cell("b result", 0).tone, GridCell::Tone::Changed);

        user.set("k", "200");
        EVENTUALLY_EQUAL(user.column("b result", 2), "(105) (106)");
        user.press("Ctrl+L");
        EVENTUALLY_EQUAL(user.column("b result", 2), "205 206");
        user.set("k", "300");
        EVENTUALLY_EQUAL(user.column("b result", 2), "305 306");
    }

    void aBuildErrorLeadsToItsLine() {
        const User user;
        user.paste("kernel void k(global int* v) {\n\n    /* größe */ v[0] = <b>missing;\n}");
        user.run();
        QVERIFY(user.status().startsWith("The build failed"));
        QVERIFY(user.log().contains("The driver's log"));
        user.clickText("square.cl:3");
        int line = 0;
        int column = 0;
        user.editor().getCursorPosition(&line, &column);
        QCOMPARE(line, 2);
        QCOMPARE(user.editor().text(2)[column], '<');
    }

    void survivesACrashAHangAndAKill() {
        const User user;
        const auto worksAgain = [&] {
            user.paste(fillSeven);
            user.run();
            EVENTUALLY_EQUAL(user.column("v result", 2), "7 7");
        };
        worksAgain();
        user.paste("kernel void k(global int* v) { v[get_global_id(0)] = *(volatile global int*)8; }");
        user.run();
        QVERIFY2(user.log().contains("crashed"), qPrintable(user.log()));
        QCOMPARE(user.column("v result", 2), "(7) (7)");
        worksAgain();

        const auto hang = [&] {
            user.paste("kernel void k(volatile global int* v) { while (v[0] != -1) {} }");
            user.press("Ctrl+Return");
            EVENTUALLY_CONTAINS(user.status(), "Running");
        };
        hang();
        user.press("Ctrl+.");
        EVENTUALLY_EQUAL(user.status(), "Stopped");
        worksAgain();

        hang();
        for (const int runner : User::runners())
            kill(runner, SIGKILL);
        EVENTUALLY_CONTAINS(user.log(), "was killed");
        worksAgain();

        hang();
        worksAgain(); // The newer run ends the endless one.
    }

    void closingEndsAnEndlessKernel() {
        {
            const User user;
            user.paste("kernel void k(volatile global int* v) { while (v[0] != -1) {} }");
            user.press("Ctrl+Return");
            EVENTUALLY_CONTAINS(user.status(), "Running");
        }
        EVENTUALLY(User::runners().empty());
    }

    void launchErrorsHaveFixes() {
        const User user;
        user.set("Global size", "count");
        user.run();
        user.clickText("Round the global size up to 8");
        EVENTUALLY_CONTAINS(user.status(), "all 5 values match");
        QCOMPARE(user.value("Global size"), "roundup(count, 4)");

        user.paste("__attribute__((reqd_work_group_size(2, 1, 1)))\n" + user.editor().text());
        user.run();
        user.clickText("Use the required group size");
        EVENTUALLY_CONTAINS(user.status(), "all 5 values match");

        user.paste(user.editor().text().replace("i < count", "i < 6"));
        user.run();
        QVERIFY2(user.log().contains("wrote squares[5]"), qPrintable(user.log()));
    }

    void anUndefinedMacroBecomesADefine() {
        const User user;
        user.paste("kernel void k(global int* v) { v[0] = LEVEL; printf(\"<i>%d</i>\\n\", LEVEL); }");
        user.run();
        user.clickText("Define LEVEL");
        user.type("42\n");
        EVENTUALLY_EQUAL(user.value("LEVEL"), "42");
        user.set("Global size", "1");
        user.run();
        EVENTUALLY_EQUAL(user.column("v result", 1), "42");
        QCOMPARE(user.find<QsciScintilla>("printf")->text(), "<i>42</i>\n");
    }

    void devicesAreFilteredAndChosen() {
        const User user;
        auto* tree = user.find<QTreeWidget>("deviceTree");
        user.press("Ctrl+7");
        user.type("local mem");
        const auto items = [&](const char* text) {
            return tree->findItems(text, Qt::MatchStartsWith | Qt::MatchRecursive);
        };
        QVERIFY(items("Local memory").at(0)->text(1).endsWith("iB") && !items("Local memory").at(0)->isHidden());
        QVERIFY(items("Clock").at(0)->isHidden());
        user.clickItem(items("Oclgrind Simulator").at(0));
        user.run();
        QVERIFY2(user.status().contains("on Oclgrind Simulator · all 5 values match"), qPrintable(user.status()));
    }

    void withNoDriverItSaysWhatToInstall() {
        const Sandbox empty;
        qputenv("OCL_ICD_VENDORS", empty.path().c_str());
        const auto restore = qScopeGuard([] { qunsetenv("OCL_ICD_VENDORS"); });
        const User user;
        QVERIFY(user.log().contains("pocl-opencl-icd"));
        QVERIFY(user.label("deviceAdvice").contains("pocl-opencl-icd"));
        EVENTUALLY_EQUAL(user.value("count"), "5");
    }
};

WINDOW_SUITE(WorkbenchTest)
#include "workbench_test.moc"
