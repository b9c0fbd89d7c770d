#include "base/process.h"
#include "support/processes.h"
#include "window_support/user.h"

#include <csignal>

using namespace kp;

namespace {

const std::string kernel = "kernel void k(volatile global int* v, int n) { v[0] = n; }\r\n";
const std::string setup =
    "# mine\nconstants.n = 1 # one\nbuffers.v.shape = 1\nsteps = [{ kernel = 'k', global = 1 }]\n";
const std::string endless = "kernel void k(volatile global int* v, int n) { while (n) v[0] = 1; }";

/// The bytes of all drafts, one after the other.
std::string drafts() {
    std::string all;
    for (const std::string& name : splitWords(listing(DraftStore::folder())))
        if (QFile file(DraftStore::folder() / name / "draft"); file.open(QFile::ReadOnly))
            all += file.readAll().toStdString();
    return all;
}

bool isDrafted(std::string_view text) {
    return containsText(drafts(), text);
}

std::string tabsOf(const User& user) {
    QStringList titles;
    for (int index = 0; index < user.find<QTabWidget>("editorTabs")->count(); ++index)
        titles << user.find<QTabWidget>("editorTabs")->tabText(index);
    titles.sort();
    return titles.join(", ").toStdString();
}

/// In a process of its own, this edits three files, starts an endless kernel, and is killed.
void workUntilKilled(const Path& folder) {
    const User user({folder / "level.h", folder / "k.cl"}, folder / "home");
    user.run();
    user.type("// typed\n");
    user.set("n", "25");
    user.press("Ctrl+Tab");
    user.press("Ctrl+1");
    user.type("// header\n");
    user.press("Ctrl+N");
    user.paste(qs(endless));
    user.set("n", "77");
    user.press("Ctrl+Return");
    EVENTUALLY_CONTAINS(user.status(), "Running");
    EVENTUALLY(isDrafted("// typed") && isDrafted("n = 25") && isDrafted("// header") && isDrafted("n = 77"));
    raise(SIGKILL);
}

/// Leaves `text` typed into k.cl, in a window that goes without closing.
void abandon(const Sandbox& sandbox, const std::string& text) {
    const User user({sandbox.path("k.cl")}, sandbox.path("home"));
    user.type(qs(text));
    EVENTUALLY(isDrafted(text));
}

} // namespace

class RecoveryTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (!environment("KERNELPAD_VICTIM").empty()) {
            workUntilKilled(environment("KERNELPAD_VICTIM"));
            QFAIL("It was to be killed.");
        }
    }

    void everythingComesBackAfterAKill() {
        const Sandbox sandbox;
        const std::string latin = "// gr\xF6\xDF\r\n";
        sandbox.write("k.cl", std::string(byteOrderMark) + kernel + latin);
        sandbox.write("k.run.toml", setup);
        sandbox.write("level.h", "#define LEVEL 3\n");
        const Path temporary = sandbox.path("tmp");
        create_directory(temporary);
        const Answer victim =
            sandbox.execute(QApplication::applicationFilePath().toStdString(), {"recovery_test"},
                            {"KERNELPAD_VICTIM=" + sandbox.path().string(), "TMPDIR=" + temporary.string(),
                             "XDG_RUNTIME_DIR=" + sandbox.path().parent_path().string()});
        QVERIFY2(victim.exitCode == -1, victim.output.c_str());
        EVENTUALLY(processesUsing(temporary).empty());
        sandbox.kernelpad("devices", {"TMPDIR=" + temporary.string()});
        EVENTUALLY_EQUAL(qs(listing(temporary)), "");

        const User user({sandbox.path("k.cl")}, sandbox.path("home"));
        EVENTUALLY_CONTAINS(user.label("recoveryOffer"), "untitled.cl");
        user.answer("Restore");
        COMPARE_TEXT(tabsOf(user), "k.cl •, level.h •, untitled.cl •");
        EditorTabs& tabs = *user.window().findChild<EditorTabs*>();
        for (CodeEditor* editor : tabs.editors()) {
            tabs.bringForward(editor);
            if (!editor->document().isOnDisk)
                nameWhenAsked(sandbox.path("new.cl"));
            QVERIFY(tabs.save(editor));
        }
        COMPARE_TEXT(sandbox.read("level.h"), "// header\n#define LEVEL 3\n");
        QCOMPARE(sandbox.read("k.cl"), std::string(byteOrderMark) + "// typed\r\n" + kernel + latin);
        COMPARE_TEXT(sandbox.read("k.run.toml"), replaced(setup, "n = 1", "n = 25"));
        COMPARE_TEXT(sandbox.read("new.cl"), endless);
        VERIFY_CONTAINS(sandbox.read("new.run.toml"), "n = 77");
        EVENTUALLY_EQUAL(qs(listing(DraftStore::folder())), "");
    }

    void anOfferStaysUntilItIsDiscarded() {
        const Sandbox sandbox;
        sandbox.write("k.cl", kernel);
        abandon(sandbox, "// first");
        for (const QString answer : {"", "Later", "Discard"}) {
            const User user({sandbox.path("k.cl")}, sandbox.path("home"));
            EVENTUALLY_EQUAL(user.label("recoveryOffer"), "Kernelpad ended with unsaved changes to k.cl.");
            if (!answer.isEmpty())
                user.answer(answer);
            QVERIFY(user.window().close());
        }
        COMPARE_TEXT(listing(DraftStore::folder()), "");
    }

    void nothingIsLostToAnotherDraftOrANewerFile() {
        const Sandbox sandbox;
        sandbox.write("k.cl", kernel);
        abandon(sandbox, "// first");
        abandon(sandbox, "// second");
        sandbox.write("k.cl", "// newer");
        const User user({}, sandbox.path("home"));
        user.answer("Restore");
        COMPARE_TEXT(tabsOf(user), "k-restored.cl •, k.cl •");
        VERIFY_CONTAINS(user.label("fileChanged").toStdString(), "k.cl has been changed both");
        QVERIFY(isDrafted("// first") && isDrafted("// second"));
    }

    void twoWindowsKeepApart() {
        const Sandbox sandbox;
        const Path home = sandbox.path("home");
        const User first({sandbox.write("a.cl", kernel)}, home);
        first.type("// first");
        EVENTUALLY(isDrafted("// first"));
        {
            const User second({sandbox.write("b.cl", kernel)}, home);
            second.type("// second");
            EVENTUALLY(isDrafted("// second")); // Its search for drafts came before that.
            QTest::qWait(1);
            QCOMPARE(second.label("recoveryOffer"), "");
            answerWhenAsked("Don't Save");
            QVERIFY(second.window().close());
        }
        QVERIFY(isDrafted("// first") && !isDrafted("// second"));
        QCOMPARE(EditorTabs::recentFiles().size(), 2);

        answerWhenAsked("Cancel");
        QVERIFY(!first.window().close());
        first.editor().undo();
        EVENTUALLY_EQUAL(qs(listing(DraftStore::folder())), "");
    }

    void itSaysWhenItCannotKeepDrafts() {
        const Sandbox sandbox;
        const Path obstacle = sandbox.write("home/kernelpad/unsaved", "");
        const User user({sandbox.write("k.cl", kernel)}, sandbox.path("home"));
        user.type("// typed");
        EVENTUALLY_CONTAINS(user.label("recoveryProblem"), "would not survive a crash");
        remove(obstacle);
        EVENTUALLY(isDrafted("// typed") && user.label("recoveryProblem").isEmpty());
    }

    void aDamagedDraftIsNotTaken() {
        const std::string whole = bytesOf({{"/a/\xFF.cl", "text"}, Draft::Part{"/a/k.run.toml", setup}, true});
        QCOMPARE(readDraft(whole).value_or(Draft()).source.path, Path("/a/\xFF.cl"));
        for (std::size_t length = 0; length < whole.size(); ++length)
            QVERIFY(!readDraft(whole.substr(0, length)));
    }
};

WINDOW_SUITE(RecoveryTest)
#include "recovery_test.moc"
