#include "support/processes.h"
#include "window_support/user.h"

#include <QScopeGuard>

#include <fstream>

#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

using namespace kp;
using std::filesystem::perms;

namespace {

std::string kernelFor(const std::string& value) {
    return "kernel void k(global int* v, int n) {\n    v[0] = " + value + " + n;\n}\n";
}

std::string setupFor(int n) {
    return fmt::format("# mine\nconstants.n = {}\nbuffers.v.shape = 1\nsteps = [{{ kernel = 'k', global = 1 }}]\n", n);
}

/// A kernel with its setup, open in a window.
struct Desk : Sandbox {
    Path setup = write("k.run.toml", setupFor(0));
    Path source = write("k.cl", kernelFor("1"));
    User user{{source}};

    Desk() { user.run(); }

    std::string question() const { return user.label("fileChanged").toStdString(); }
};

/// Root may write anywhere, so for a while this thread alone is nobody.
auto withoutPrivileges(const Sandbox& sandbox) {
    permissions(sandbox.path().parent_path(), perms::group_exec | perms::others_exec,
                std::filesystem::perm_options::add);
    const bool isRoot = geteuid() == 0;
    if (isRoot)
        syscall(SYS_setresuid, 65534, 65534, 0);
    return qScopeGuard([isRoot] {
        if (isRoot)
            syscall(SYS_setresuid, 0, 0, 0);
    });
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

private slots:
    void aFullDiskLeavesBothFilesWhole_data() {
        QTest::addColumn<bool>("isSourceLong");
        QTest::newRow("source") << true;
        QTest::newRow("setup") << false;
    }

    void aFullDiskLeavesBothFilesWhole() {
        QFETCH(bool, isSourceLong);
        const Sandbox sandbox;
        const std::string setup = setupFor(0) + "#" + std::string(isSourceLong ? 0 : 9000, '-');
        const std::string edited = kernelFor("2") + std::string(isSourceLong ? 9000 : 0, '\n');
        sandbox.write("k.run.toml", setup);
        const User user({sandbox.write("k.cl", kernelFor("1"))});
        user.run();
        user.paste(qs(edited));
        user.set("n", "5");

        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{4096, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tight);
        user.press("Ctrl+S");
        setrlimit(RLIMIT_FSIZE, &usual);
        VERIFY_CONTAINS(user.label("fileError").toStdString(), "File too large. The file is as it was.");
        COMPARE_TEXT(sandbox.read("k.cl") + sandbox.read("k.run.toml"), kernelFor("1") + setup);
        COMPARE_TEXT(listing(sandbox.path()), "k.cl k.run.toml");
        QVERIFY(user.editor().hasUnsavedChanges());

        user.press("Ctrl+S");
        QCOMPARE(user.label("fileError"), "");
        COMPARE_TEXT(sandbox.read("k.cl") + sandbox.read("k.run.toml"), edited + replaced(setup, "n = 0", "n = 5"));
    }

    void whatIsReadOnlyIsSavedElsewhere() {
        const Desk desk;
        desk.user.paste(qs(kernelFor("2")));
        const perms readOnly = perms::all & ~(perms::owner_write | perms::group_write | perms::others_write);
        for (const bool isFolderLocked : {true, false}) {
            permissions(desk.path(), isFolderLocked ? readOnly : perms::all);
            permissions(desk.source, isFolderLocked ? perms::all : readOnly);
            const auto nobody = withoutPrivileges(desk);
            answerWhenAsked("Save");
            QVERIFY(!desk.user.window().close());
            COMPARE_TEXT(desk.question(), "");
            VERIFY_CONTAINS(desk.user.label("fileError").toStdString(), "Permission denied. The file is as it was.");
            COMPARE_TEXT(desk.read("k.cl"), kernelFor("1"));
        }
        nameWhenAsked(desk.path("copy.cl"));
        desk.user.answer("Save As…");
        COMPARE_TEXT(desk.read("copy.cl") + desk.read("copy.run.toml"), kernelFor("2") + setupFor(0));
    }

    void linksAndPermissionsStay() {
        const Sandbox sandbox;
        const Path real = sandbox.write("store/real.cl", kernelFor("1"));
        permissions(real, perms::owner_all | perms::group_read);
        create_symlink(Path("store/real.cl"), sandbox.path("k.cl"));
        const User user({sandbox.path("k.cl")});
        user.paste(qs(kernelFor("2")));
        user.press("Ctrl+S");
        QVERIFY(is_symlink(sandbox.path("k.cl")));
        COMPARE_TEXT(sandbox.read("store/real.cl"), kernelFor("2"));
        QVERIFY(status(real).permissions() == (perms::owner_all | perms::group_read));
    }

    void anotherEditorsChangesAreLoaded() {
        const Desk desk;
        const User& user = desk.user;
        EVENTUALLY_EQUAL(user.column("v result", 1), "1");
        user.editor().setCursorPosition(1, 4);
        desk.write("k.cl", "// new\n" + kernelFor("20")); // By renaming, as careful editors do.
        EVENTUALLY_EQUAL(user.column("v result", 1), "(1)");
        COMPARE_TEXT(user.editor().bytes(), "// new\n" + kernelFor("20"));
        QCOMPARE(user.editor().locationOf(user.editor().SendScintilla(QsciScintilla::SCI_GETCURRENTPOS)).line, 2);

        const std::string windows = replaced(kernelFor("30"), "\n", "\r\n");
        std::ofstream(desk.source) << byteOrderMark << windows; // In place.
        desk.write("k.run.toml", setupFor(4));
        EVENTUALLY(user.editor().bytes() == windows && user.value("n") == "4");
        QVERIFY(!user.editor().hasUnsavedChanges());
        user.run();
        EVENTUALLY_EQUAL(user.column("v result", 1), "34");

        user.press("Ctrl+End");
        user.type("\n");
        user.press("Ctrl+S");
        COMPARE_TEXT(desk.read("k.cl"), std::string(byteOrderMark) + windows + "\r\n");
        COMPARE_TEXT(desk.question(), "");
    }

    void aChangedHeaderOrDataFileOutdatesTheResults() {
        const Sandbox sandbox;
        sandbox.write("level.h", "#define LEVEL 3");
        sandbox.write("v.csv", "10\n");
        sandbox.write("k.run.toml", "buffers.v.init.file = 'v.csv'\nsteps = [{ kernel = 'k', global = 1 }]");
        const User user(
            {sandbox.write("k.cl", "#include \"level.h\"\nkernel void k(global int* v) { v[0] += LEVEL; }")});
        const auto change = [&](const char* name, const char* text, const QString& before) {
            user.run();
            EVENTUALLY_EQUAL(user.column("v result", 1), before);
            sandbox.write(name, text);
            EVENTUALLY_EQUAL(user.column("v result", 1), "(" + before + ")");
        };
        change("level.h", "#define LEVEL 4", "13");
        change("v.csv", "20\n", "14");
        user.clickRow("level.h");
        change("level.h", "#define LEVEL 5", "24");
        COMPARE_TEXT(user.editor().bytes(), "#define LEVEL 5");
    }

    void aSaveNeverOverwritesANewerFile() {
        const Desk desk;
        const User& user = desk.user;
        user.paste(qs(kernelFor("2")));
        desk.write("k.cl", kernelFor("3"));
        user.press("Ctrl+S"); // Before any watching could have noticed.
        VERIFY_CONTAINS(desk.question(), "Not saved: k.cl has been changed both here and by another program");
        desk.write("k.cl", kernelFor("4"));
        user.answer("Keep Mine"); // That was said of the third version, not of the fourth.
        user.press("Ctrl+S");
        COMPARE_TEXT(desk.read("k.cl"), kernelFor("4"));

        user.answer("Load Theirs");
        COMPARE_TEXT(user.editor().bytes(), kernelFor("4"));
        user.press("Ctrl+Z");
        COMPARE_TEXT(user.editor().bytes(), kernelFor("2"));
        desk.write("k.cl", std::string("\xFF\xFEk\0", 4));
        EVENTUALLY_CONTAINS(user.label("fileChanged"), "zero bytes");
        user.answer("Keep Mine");
        user.press("Ctrl+S");
        COMPARE_TEXT(desk.read("k.cl"), kernelFor("2"));
    }

    void aSetupThatBothChangedIsAskedAbout() {
        const Desk desk;
        const User& user = desk.user;
        user.set("n", "5");
        desk.write("k.run.toml", "# theirs\n" + setupFor(6));
        EVENTUALLY_CONTAINS(user.label("fileChanged"), "k.run.toml has been changed both");
        user.press("Ctrl+S");
        user.answer("Load Theirs");
        EVENTUALLY_EQUAL(user.value("n"), "6");
        QVERIFY(!user.editor().hasUnsavedChanges());
        user.press("Ctrl+2");
        user.press("Ctrl+Z");
        user.press("Ctrl+S");
        COMPARE_TEXT(desk.read("k.run.toml"), setupFor(5));

        desk.write("k.run.toml", "source = 'other.cl'\n" + setupFor(6));
        EVENTUALLY_CONTAINS(user.log(), "names another source");
    }

    void aDeletedFileCountsAsUnsaved() {
        const Desk desk;
        remove(desk.source);
        EVENTUALLY_CONTAINS(desk.user.label("fileChanged"), "k.cl has been deleted");
        QVERIFY(desk.user.editor().hasUnsavedChanges());
        desk.write("k.cl", kernelFor("2"));
        EVENTUALLY(desk.question().empty() && desk.user.editor().bytes() == kernelFor("2"));

        remove(desk.source);
        remove(desk.setup);
        desk.user.press("Ctrl+S");
        COMPARE_TEXT(desk.read("k.cl") + desk.read("k.run.toml"), kernelFor("2") + setupFor(0));

        remove(desk.setup);
        desk.user.answer("Go Without It");
        desk.user.press("Ctrl+S");
        COMPARE_TEXT(listing(desk.path()), "k.cl");
    }
};

WINDOW_SUITE(SavingTest)
#include "saving_test.moc"
