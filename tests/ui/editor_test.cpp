#include "window_support/user.h"

#include <set>

using namespace kp;

class EditorTest : public QObject {
    Q_OBJECT

private slots:
    void savingKeepsWhatWasNotEdited() {
        const Sandbox sandbox;
        const std::string text = "\xEF\xBB\xBF// gr\xF6\xDF"
                                 "e\r\n// mixed\nkernel void k(global int* v) { v[0] = 1; }\r\n";
        const std::string setup = "# mine\nbuffers.v.shape = 1 # one\nsteps = [{ kernel = 'k', global = 1 }]\n";
        sandbox.write("k.run.toml", setup);
        const User user({sandbox.write("k.cl", text)});
        user.press("Ctrl+End");
        user.type("// new\n");
        user.set("v/Shape", "2");
        user.press("Ctrl+S");
        QCOMPARE(sandbox.read("k.cl"), text + "// new\r\n");
        COMPARE_TEXT(sandbox.read("k.run.toml"), replaced(setup, "shape = 1", "shape = 2"));
        QCOMPARE(EditorTabs::recentFiles(), QStringList{qs(sandbox.path("k.cl").string())});
    }

    void aGuessedSetupMakesNoFile() {
        const Sandbox sandbox;
        const User user({sandbox.write("k.cl", "kernel void k(global int* v) { v[0] = 1; }")});
        user.run();
        user.press("Ctrl+S");
        QVERIFY(!isFile(sandbox.path("k.run.toml")));
    }

    void closingOffersToSave() {
        const Sandbox sandbox;
        const User user;
        user.type("// mine\n");
        answerWhenAsked("Cancel");
        QVERIFY(!user.window().close());
        answerWhenAsked("Save");
        nameWhenAsked(sandbox.path("copy"));
        QVERIFY(user.window().close());
        COMPARE_TEXT(sandbox.kernelpad("run copy.cl").values("squares"), "[1.0,4.0,9.0,16.0,100.0]");
    }

    void unsavedHeaderTextCounts() {
        const Sandbox sandbox;
        sandbox.write("level.h", "#define LEVEL 3");
        const User user(
            {sandbox.write("k.cl", "#include \"level.h\"\nkernel void k(global int* v) { v[0] = LEVEL; }")});
        user.clickRow("level.h");
        user.press("End");
        user.type("4");
        user.run();
        EVENTUALLY_EQUAL(user.column("v result", 1), "34");
        COMPARE_TEXT(sandbox.read("level.h"), "#define LEVEL 3");
    }

    void aBrokenSetupIsMendedAsText() {
        const Sandbox sandbox;
        sandbox.write("k.run.toml", "buffers.v.shpe = 1\nsteps = [{ kernel = 'k', global = 1 }]");
        const User user({sandbox.write("k.cl", "kernel void k(global int* v) { v[0] = 5; }")});
        user.clickText("k.run.toml:1");
        user.paste(user.editor().text().replace("shpe", "shape"));
        user.press("Ctrl+S");
        user.run();
        EVENTUALLY_EQUAL(user.column("v result", 1), "5");
    }

    void stopWithNothingToStopTypesNothing() {
        const User user;
        user.press("Ctrl+.");
        QVERIFY(!user.editor().isModified());
    }

    void findsReplacesAndComments() {
        const User user;
        user.paste("int a = é;\n  a += aa;\n");
        user.press("Ctrl+H");
        user.type("a");
        user.click("wholeWords");
        user.find<QLineEdit>("findReplacement")->setFocus();
        user.type("\\1a");
        user.click("replaceAll");
        QCOMPARE(user.editor().text(), "int \\1a = é;\n  \\1a += aa;\n");
        user.press("Ctrl+1");
        user.press("Ctrl+Z");
        user.press("Ctrl+A");
        user.press("Ctrl+/");
        QCOMPARE(user.editor().text(), "// int a = é;\n//   a += aa;\n");
        user.press("Ctrl+/");
        QCOMPARE(user.editor().text(), "int a = é;\n  a += aa;\n");
    }

    void highlightsOpenClAndIndents() {
        const User user;
        user.press("Ctrl+N");
        user.type("global float4 native_sin CLK_LOCAL_MEM_FENCE plain {\nx");
        QCOMPARE(user.editor().text(1), "    x");
        user.editor().recolor();
        std::set<long> colours;
        for (const long position : {0, 7, 14, 25, 45})
            colours.insert(user.editor().SendScintilla(
                QsciScintilla::SCI_STYLEGETFORE,
                user.editor().SendScintilla(QsciScintilla::SCI_GETSTYLEAT, position) & 0xFF));
        QCOMPARE(colours.size(), 5U);
    }
};

WINDOW_SUITE(EditorTest)
#include "editor_test.moc"
