#include "window_support/user.h"

#include <QApplication>
#include <QHelpEvent>
#include <QToolBar>
#include <QToolTip>

using namespace kp;

namespace {

void clickTool(const User& user, const char* action) {
    QTest::mouseClick(user.find<QToolBar>("toolbar")->widgetForAction(user.find<QAction>(action)), Qt::LeftButton);
    user.waitUntilIdle();
}

QPoint pointAt(CodeEditor& editor, const std::string& text) {
    return editor.viewport()->mapFrom(
        &editor, editor.rectOf(static_cast<long>(editor.bytes().find(text)) + 1, &editor).center());
}

int caretLine(const User& user) {
    return user.editor().locationOf(user.editor().SendScintilla(QsciScintilla::SCI_GETCURRENTPOS)).line;
}

} // namespace

class BugsTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Path project(const std::string& source, const std::string& setup) const {
        m_sandbox.write("k.run.toml", setup);
        return m_sandbox.write("k.cl", source);
    }

private slots:
    void aRaceIsFoundAndTraced() {
        const User user({project(
            "kernel void k(global const int* in, global int* out) {\n local int tile[8]; size_t l = get_local_id(0);\n"
            " tile[l] = in[l];\n out[l] = tile[7 - l];\n}",
            "buffers = { in.shape = 8, out.shape = 8 }\nsteps = [{ kernel = 'k', global = 8, local = 8 }]")});
        clickTool(user, "Check");
        QVERIFY2(user.log().contains("race"), qPrintable(user.log()));
        user.clickText("The other place");
        QCOMPARE(caretLine(user), 3);
        QVERIFY(user.editor().annotation(3).contains("race"));
        QVERIFY(user.editor()
                    .marginTipAt({1, pointAt(user.editor(), "tile[l]").y()})
                    .contains("8 loads, 0 stores\nLocal memory: 0 loads, 8 stores"));

        user.clickCell("out result", 2);
        auto* list = user.find<QTreeWidget>("accesses");
        EVENTUALLY(list->isVisible() && list->topLevelItemCount() == 1);
        QCOMPARE(list->topLevelItem(0)->text(0) + list->topLevelItem(0)->text(1) + list->topLevelItem(0)->text(2),
                 "2wrote4");
        user.clickItem(list->topLevelItem(0));
        EVENTUALLY_EQUAL(user.cell("in input", 2).tone, GridCell::Tone::Lit);
        QCOMPARE(user.cell("in input", 3).tone, GridCell::Tone::Plain);
        const auto* local = user.window().findChild<AccessPane*>()->findChild<GridModel*>();
        QCOMPARE(local->cell({2, 0}).text + local->cell({5, 0}).text + local->cell({0, 0}).text, "wroteread");
    }

    void aGuardHitLeadsToCheckAndTheBadRead() {
        const User user(
            {project("kernel void k(global const int* height, global int* out) {\n size_t i = get_global_id(0);\n"
                     " if (i > 0) out[i + 1] = height[i + 1];\n}",
                     "buffers = { height.shape = 4, out.shape = 4 }\nsteps = [{ kernel = 'k', global = 4 }]")});
        clickTool(user, "Run");
        user.clickText("Find the line with Check");
        EVENTUALLY_CONTAINS(user.log(), "reads height[4], but height has 4 elements");
        EVENTUALLY_EQUAL(user.column("out result", 3), "(not written) (not written) 0");
    }

    void aLargeCheckOffersAQuickOne() {
        const User user(
            {project("kernel void k(global int* v) { for (int k = 0; k < 1000; ++k) v[get_global_id(0)] += k; }",
                     "buffers.v.shape = 1000000\nsteps = [{ kernel = 'k', global = 1000000, local = 4 }]")});
        user.press("F7");
        EVENTUALLY_CONTAINS(user.status(), "of 250000 groups");
        user.clickText("Check only the first and last group");
        user.waitUntilIdle();
        QVERIFY2(user.log().contains("partial"), qPrintable(user.log()));
    }

    void aWrongValueIsWatched() {
        const User user({project(
            "kernel void k(global int* out) {\n int i = get_global_id(0), total = 0;\n for (int j = 0; j < i; ++j)\n"
            "  total -= 10;\n out[i] = total;\n}",
            "buffers.out.shape = 3\nsteps = [{ kernel = 'k', global = 3 }]")});
        QTest::mouseClick(user.editor().viewport(), Qt::LeftButton, {}, pointAt(user.editor(), "total -="));
        clickTool(user, "Watch");
        const GridModel& model = user.window().findChild<WatchPane*>()->model();
        const auto values = [&] {
            return model.columnCount() == 0
                       ? ""
                       : model.cell({0, 0}).text + '|' + model.cell({1, 0}).text + '|' + model.cell({2, 0}).text;
        };
        EVENTUALLY_EQUAL(values(), "|0|0");
        auto* slider = user.find<QSlider>("watchPass");
        QTest::mouseClick(slider, Qt::LeftButton, {}, {slider->width() - 3, slider->height() / 2});
        QCOMPARE(values(), "||-10");
        QVERIFY(!user.editor().isModified());
    }

    void aProblemIsListedOnceAndFixed() {
        const User user;
        user.paste("kernel void k(global int* v) {\n    /* é */ v[0] = 1\n}");
        EVENTUALLY_CONTAINS(user.editor().annotation(1), "expected ';'");
        user.run();
        user.find<QAction>("Problems")->trigger();
        QCOMPARE(user.find<QTextBrowser>("problems")->toPlainText().count("expected ';'"), 1);
        user.clickText("→", "problems");
        QCOMPARE(user.editor().text(1), "    /* é */ v[0] = 1;\n");
        EVENTUALLY_EQUAL(user.editor().annotation(1), "");
    }

    void typingIsHelped() {
        const User user;
        user.press("Ctrl+N");
        user.type("typedef struct { int weight; } Item;\nkernel void k(global Item* items) {\nitems[get_global_i");
        auto* names = user.find<QTreeWidget>("completions");
        EVENTUALLY(names->isVisible());
        user.press("Tab");
        user.type("(");
        QVERIFY(user.label("callTip").contains("get_global_id"));
        user.type("0)].");
        QCOMPARE(user.label("callTip"), "");
        EVENTUALLY(names->isVisible());
        user.press("Return");
        QCOMPARE(user.editor().text(2), "    items[get_global_id(0)].weight");
    }

    void namesAreExplainedAndFollowed() {
        m_sandbox.write("twice.h", "\nfloat3 twice(float3 v) { return 2 * v; }");
        const User user({project(
            "#include \"twice.h\"\nkernel void k(global float3* v) { float3 mine = twice(*v); *v = mine; }", "")});
        QHelpEvent hover(QEvent::ToolTip, pointAt(user.editor(), "mine"), {});
        QApplication::sendEvent(user.editor().viewport(), &hover);
        EVENTUALLY_CONTAINS(QToolTip::text(), "16 bytes");
        QTest::mouseClick(user.editor().viewport(), Qt::LeftButton, Qt::ControlModifier,
                          pointAt(user.editor(), "twice(*v)"));
        EVENTUALLY(user.editor().document().path.filename() == "twice.h");
        QCOMPARE(caretLine(user), 2);
        user.click("kernelList");
        user.choose("k");
        QVERIFY(user.editor().document().path.filename() == "k.cl");
    }

    void generatedCodeIsShown() {
        const User user;
        user.find<QAction>("Code")->trigger();
        EVENTUALLY_CONTAINS(user.label("kernelFacts"), "groups up to");
        QVERIFY(user.find<QsciScintilla>("generatedCode")->text().contains("square"));
    }
};

WINDOW_SUITE(BugsTest)
#include "bugs_test.moc"
