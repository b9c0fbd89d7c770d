#include "window_support/user.h"

#include <QComboBox>
#include <QTableView>

using namespace kp;

class TabsTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;

    /// Its kernel does `statement` to four elements of v.
    Path source(const std::string& name, const std::string& statement, const std::string& setup = {},
                const std::string& step = {}) const {
        m_box->write(name + ".run.toml", fmt::format("constants.n = 1\nbuffers.v.shape = 4\n"
                                                     "steps = [{{ kernel = 'k', global = 4{} }}]\n{}",
                                                     step, setup));
        return m_box->write(name + ".cl",
                            "kernel void k(global int* v, int n) {\nint i = get_global_id(0);\n" + statement + "\n}\n");
    }

    static int rowsOf(const User& user, const char* table) { return user.find<QTableView>(table)->model()->rowCount(); }
    static std::vector<CodeEditor*> editorsOf(const User& user) {
        return user.window().findChild<EditorTabs*>()->editors();
    }

private slots:
    void init() { m_box.emplace(); }

    void resultsLogsAndTheChosenCellStayWithTheirTab() {
        const User user({source("a", "v[i] = 7;"), source("b", R"(v[i] = i; printf("hello");)", "expect.v.fill = 1")});
        user.run();
        user.clickCell("v result", 2);
        const auto* printed = user.find<QsciScintilla>("printf");
        EVENTUALLY_CONTAINS(printed->text(), "hello");
        const QString status = user.status();
        const QString log = user.log();
        const CellPosition chosen = user.grid().current();

        user.press("Ctrl+Tab");
        QVERIFY(printed->text().isEmpty() && user.log() != log && user.status() != status);
        QCOMPARE(user.cell("v result", 2).text, "");
        user.run();
        EVENTUALLY_EQUAL(user.column("v result", 4), "7 7 7 7");

        user.press("Ctrl+Tab");
        EVENTUALLY_EQUAL(user.column("v result", 4), "0 1 2 3");
        user.waitUntilIdle();
        QCOMPARE(user.status(), status);
        QCOMPARE(user.log(), log);
        QVERIFY(printed->text().contains("hello"));
        QCOMPARE(user.grid().current(), chosen);
    }

    void aRunEndsBehindAnotherTab() {
        const User user({source("a", "v[i] = 7;"), source("b", "v[i] += n;", "", ", repeat = 20000")});
        user.press("Ctrl+Return");
        user.press("Ctrl+Tab");
        user.run();
        EVENTUALLY_EQUAL(user.column("v result", 1), "7");
        user.press("Ctrl+Tab");
        EVENTUALLY_EQUAL(user.column("v result", 1), "20000");
    }

    void findingsAndWatchesComeBack() {
        const User user({source("a", "v[i] = 7;"), source("b", "v[0] = i * 3;")});
        user.press("F7");
        EVENTUALLY_CONTAINS(user.log(), "Data race");
        user.waitUntilIdle();
        user.press("Ctrl+Tab");
        QVERIFY(!user.log().contains("Data race"));
        user.press("Ctrl+Tab");
        QVERIFY(user.log().contains("Data race"));

        const GridModel& watched = user.window().findChild<WatchPane*>()->model();
        user.editor().setSelection(2, 7, 2, 12);
        user.press("Ctrl+E");
        EVENTUALLY_EQUAL(watched.rowCount(), 4U);
        QCOMPARE(watched.cell({3, 0}).text, "9");
        user.press("Ctrl+Tab");
        QCOMPARE(watched.rowCount(), 0U);
        user.press("Ctrl+Tab");
        EVENTUALLY_EQUAL(watched.rowCount(), 4U);
        QCOMPARE(watched.cell({3, 0}).text, "9");
    }

    void aSweepGoesOnBehindAndComparisonsShowOnlyTheirOwn() {
        const User user({source("a", "v[i] = 7;"), source("b", "v[i] = n;", "sweep.n = [1, 2, 3]\nexpect.v.fill = 2")});
        SourceModel& swept = user.window().workbench().front();
        user.press("Shift+F9");
        user.press("Ctrl+Tab");
        QVERIFY(swept.isBusy());
        EVENTUALLY(!swept.isBusy());
        QCOMPARE(rowsOf(user, "trials"), 0);
        user.press("F9");
        EVENTUALLY(rowsOf(user, "comparison") > 0);
        user.waitUntilIdle();

        user.press("Ctrl+Tab");
        QVERIFY(!user.find<QTableView>("comparison")->isVisibleTo(user.window().findChild<ComparePane*>()));
        QCOMPARE(rowsOf(user, "trials"), 3);
        QVERIFY2(user.status().contains("best n = 2"), qPrintable(user.status()));
        user.click("applyConfiguration");
        EVENTUALLY_EQUAL(user.value("n"), "2");
        user.press("Ctrl+Tab");
        QVERIFY(user.find<QTableView>("comparison")->isVisibleTo(user.window().findChild<ComparePane*>()));
        EVENTUALLY_EQUAL(user.value("n"), "1");
    }

    void playGoesOnFromWhereItWas() {
        const User user({source("a", "v[i] = 7;"), source("b", "v[i] += n;", "play.endless = true", ", repeat = 2")});
        const auto passes = [&] { return user.cell("v result", 0).text.toInt(); };
        user.press("Ctrl+P");
        EVENTUALLY(passes() > 20);
        const int before = passes();
        user.press("Ctrl+Tab");
        QCOMPARE(user.find<QAction>("Play")->text().remove('&'), "Play");
        user.run();
        EVENTUALLY_EQUAL(passes(), 7);
        user.press("Ctrl+Tab");
        QCOMPARE(user.find<QAction>("Play")->text().remove('&'), "Pause");
        EVENTUALLY(passes() != 0);
        QVERIFY(passes() >= before);
        EVENTUALLY(passes() > before + 5);

        user.press("Ctrl+P");
        EVENTUALLY_CONTAINS(user.status(), "Paused");
        EVENTUALLY_EQUAL(user.find<QLabel>("playProgress")->text(), QString("pass %1").arg(passes()));
        const int paused = passes();
        user.press("Ctrl+Tab");
        user.run();
        user.press("Ctrl+Tab");
        EVENTUALLY_EQUAL(passes(), paused);
        user.press("Shift+F10");
        EVENTUALLY_EQUAL(passes(), paused + 1);
    }

    void aRestartBringsBackTabsCaretsAndTheDeviceAndRunsNothing() {
        User user({source("a", "v[i] = 7;"), source("b", "v[i] = 8;"), source("gone", "")});
        user.press("Ctrl+Tab");
        user.editor().setCursorPosition(2, 4);
        auto* choice = user.find<QComboBox>("deviceChoice");
        choice->setCurrentIndex(choice->count() - 1);
        emit choice->activated(choice->currentIndex());
        const QString device = choice->currentText();
        user.run();
        std::filesystem::remove(m_box->path("gone.cl"));
        user.restart();

        QCOMPARE(editorsOf(user).size(), 2U);
        QCOMPARE(user.editor().document().path.filename(), "a.cl");
        int line = 0;
        int column = 0;
        user.editor().getCursorPosition(&line, &column);
        QCOMPARE(std::pair(line, column), std::pair(2, 4));
        EVENTUALLY_EQUAL(user.find<QComboBox>("deviceChoice")->currentText(), device);
        user.waitUntilIdle();
        QCOMPARE(user.window().workbench().front().results().state(), Results::State::None);
    }

    void aHeaderIsAHeaderHoweverItCame() {
        m_box->write("helpers.cl", "#define BASE 10\n");
        const User user({source("a", "#include \"helpers.cl\"\n#include \"made.h\"\nv[i] = BASE + MORE;")});
        user.press("Ctrl+N");
        user.paste("#define MORE 1\n");
        nameWhenAsked(m_box->path("made.h"));
        user.press("Ctrl+S");
        user.window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window()));
        user.run();
        EVENTUALLY_EQUAL(user.column("v result", 1), "11");

        user.window().findChild<EditorTabs*>()->open(m_box->path("helpers.cl"));
        user.paste("#define BASE 20\n");
        user.run();
        EVENTUALLY_EQUAL(user.column("v result", 1), "21");
        QCOMPARE(user.editor().document().path.filename(), "helpers.cl");
    }

    void typingSurvivesRowsThatChangePlaces() {
        const User user({source("a", "v[i] = n;")});
        EVENTUALLY(user.row("Kernel") && user.row("v/Buffer"));
        user.paste("kernel void k(int n, global int* v) { v[0] = n; }");
        user.clickRow("n");
        user.type("42");
        EVENTUALLY(user.row("n")->treeWidget()->itemBelow(user.row("n")) == user.row("v"));
        user.type("\n");
        EVENTUALLY_EQUAL(user.value("n"), "42");
        user.paste("kernel void k(global int* v, int n) { v[0] = n; }");
        user.clickRow("n");
        user.type("7");
        EVENTUALLY(user.row("v")->treeWidget()->itemBelow(user.row("v")) == user.row("n"));
        user.type("\n");
        EVENTUALLY_EQUAL(user.value("n"), "7");
    }

    void oneHistoryUndoesTextCellsAndSetupInOrder() {
        const User user({source("a", "v[i] += n;")});
        const QString original = user.editor().text();
        user.set("n", "5");
        EVENTUALLY_EQUAL(user.value("n"), "5");
        user.press("Ctrl+1");
        user.press("Ctrl+End");
        user.type("//x");
        user.clickCell("v input", 1);
        user.type("9\n");
        EVENTUALLY_EQUAL(user.cell("v input", 1).text, "9");

        user.press("Ctrl+1");
        user.press("Ctrl+Z");
        EVENTUALLY_EQUAL(user.cell("v input", 1).text, "0");
        QCOMPARE(user.editor().text(), original + "//x");
        user.press("Ctrl+2");
        user.press("Ctrl+Z");
        QCOMPARE(user.editor().text(), original);
        QCOMPARE(user.value("n"), "5");
        user.press("Ctrl+Z");
        QCOMPARE(user.status(), "Undid the change of n.");
        EVENTUALLY_EQUAL(user.value("n"), "1");

        for (int step = 0; step < 3; ++step)
            user.press("Ctrl+Y");
        QCOMPARE(user.editor().text(), original + "//x");
        user.run();
        EVENTUALLY_EQUAL(user.column("v result", 2), "5 14");
    }
};

WINDOW_SUITE(TabsTest)
#include "tabs_test.moc"
