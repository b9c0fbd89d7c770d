#include "window_support/user.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <QScrollBar>

using namespace kp;

namespace {

std::uint64_t residentKibibytes() {
    QFile status("/proc/self/status");
    return status.open(QFile::ReadOnly)
               ? QString(status.readAll()).section("VmRSS:", 1).simplified().section(' ', 0, 0).toULongLong()
               : 0;
}

} // namespace

class TableTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Path project(const std::string& parameters, const std::string& body, const std::string& setup,
                 const std::string& global = "1") const {
        m_sandbox.write("k.run.toml", setup + "\nsteps = [{ kernel = 'k', global = " + global + " }]");
        return m_sandbox.write("k.cl",
                               "kernel void k(" + parameters + ") { size_t i = get_global_id(0); " + body + " }");
    }

private slots:
    void aBadEntryIsRefusedAndEditsAreUndone() {
        const User user({project("global const uchar* v", "", "buffers.v.init.values = [65, 2]")});
        user.clickCell("v input", 0);
        user.type("300\n");
        QVERIFY(user.label("tableError").contains("300 does not fit uchar"));
        QCOMPARE(user.column("v input", 2), "65 2");
        user.type("6 * 7\n");
        EVENTUALLY_EQUAL(user.column("v input", 2), "65 42");
        QCOMPARE(user.label("tableError"), "");
        user.press("Ctrl+Z");
        EVENTUALLY_EQUAL(user.column("v input", 2), "65 2");
        user.press("Ctrl+Shift+Z");
        EVENTUALLY_EQUAL(user.column("v input", 2), "65 42");

        QTest::keyClicks(user.find<QComboBox>("tableForm"), "H");
        QCOMPARE(user.column("v input", 2), "0x41 0x2A");
        user.clickCell("v input", 1);
        user.type("5a\n");
        QTest::keyClick(user.find<QComboBox>("tableForm"), Qt::Key_Down);
        EVENTUALLY_EQUAL(user.column("v input", 2), "A Z");
    }

    void cellsGoToAndFromASpreadsheet() {
        const User user({project("global const float2* v", "", "buffers.v = { shape = 3, init.fill = 'i' }")});
        user.clickCell("v input", 1);
        QApplication::clipboard()->setText("1,5\t2\r\n3\t4\r\n5\t6\r\n");
        user.press("Ctrl+V");
        QVERIFY(user.label("tableError").contains("outside the buffer"));
        QApplication::clipboard()->setText("1,5\t2\r\n3\t4\r\n");
        user.press("Ctrl+V");
        EVENTUALLY_EQUAL(user.column("v input", 3), "0 1.5 3");
        user.press("Ctrl+A");
        user.press("Ctrl+C");
        EVENTUALLY_EQUAL(QApplication::clipboard()->text(), "0\t0\n1.5\t2\n3\t4\n");
        EVENTUALLY_CONTAINS(user.label("statistics"), "count 6 · min 0 · max 4 · mean 1.75 · sum 10.5");
    }

    void mismatchesAreVisitedInTurn() {
        const User user({project(
            "global int* a, global int* b", "a[i] = i == 7 || i == 90000; b[i] = i == 3;",
            "buffers = { a.shape = 100000, b.shape = 100000 }\nexpect = { a.fill = 0, b.fill = 0 }", "100000")});
        user.run();
        QCOMPARE(user.label("mismatchCount"), "3 mismatches");
        for (const auto& [key, heading, row] : {std::tuple("F8", "a result", 7),
                                                {"F8", "a result", 90000},
                                                {"F8", "b result", 3},
                                                {"Shift+F8", "a result", 90000}}) {
            user.press(key);
            EVENTUALLY(user.grid().current() == user.position(heading, row));
            EVENTUALLY_EQUAL(user.cell(heading, row).tone, GridCell::Tone::Mismatch);
        }
    }

    void twoDimensionsShowAsRowsAndColumns() {
        const User user(
            {project("global const int* v", "", "buffers.v = { shape = [500, 400], init.fill = '1000 * y + x' }")});
        EVENTUALLY(user.find<QComboBox>("tableView")->isVisible());
        QTest::keyClick(user.find<QComboBox>("tableView"), Qt::Key_Down);
        user.press("Ctrl+G");
        user.type("321, 123\n");
        QVERIFY(user.grid().current() == (CellPosition{123, 321}));
        EVENTUALLY_EQUAL(user.window().findChild<TablePane*>()->table().cell({123, 321}).text, "123321");
    }

    void aHugeBufferCostsTheWindowNothing() {
        const User user(
            {project("global uchar* v", "v[i] = i % 251;", "constants.n = 1000\nbuffers.v.shape = 'n'", "'n'")});
        user.run();
        EVENTUALLY_EQUAL(user.cell("v result", 3).text, "3");
        const std::uint64_t before = residentKibibytes();
        user.set("n", "pow(2, 28)");
        user.run();
        QScrollBar* bar = user.grid().verticalScrollBar();
        for (std::uint64_t row = 1000; row < 1 << 28; row += 9999991) {
            bar->setValue(static_cast<int>(row));
            EVENTUALLY_EQUAL(user.cell("v result", row).text, QString::number(row % 251));
        }
        user.press("Ctrl+3");
        user.press("Ctrl+End");
        EVENTUALLY_EQUAL(user.cell("v result", (1 << 28) - 1).text, QString::number(((1 << 28) - 1) % 251));
        QVERIFY(residentKibibytes() < before + 8192);
    }

    void aDroppedFileSetsTheSizesAndResultsAreSaved() {
        const User user({m_sandbox.write("twice.cl", "kernel void k(global const float* a, global float* b, int n) {"
                                                     " int i = get_global_id(0); if (i < n) b[i] = 2 * a[i]; }")});
        EVENTUALLY(!user.cell("a input", 0).text.isEmpty());
        auto* pane = user.window().findChild<TablePane*>();
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(qs(m_sandbox.write("in.csv", "value;\n1,5;\n2;\n3;\n").string()))});
        const QPoint point =
            user.grid().viewport()->mapTo(pane, user.grid().rectOf(user.position("a input", 0)).center());
        QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(point, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(pane, &enter);
        QApplication::sendEvent(pane, &drop);
        EVENTUALLY_EQUAL(user.value("n"), "3");
        user.run();
        EVENTUALLY_EQUAL(user.column("b result", 3), "3 4 6");
        pane->saveSeries({1, Role::Present}, m_sandbox.path("out.csv"));
        EVENTUALLY(isFile(m_sandbox.path("out.csv")));
        COMPARE_TEXT(m_sandbox.read("out.csv"), "3\n4\n6\n");

        user.press("Ctrl+S");
        COMPARE_TEXT(m_sandbox.kernelpad("run twice.cl").values("b"), "[3.0,4.0,6.0]");
    }
};

WINDOW_SUITE(TableTest)
#include "table_test.moc"
