#include "base/process.h"
#include "support/sandbox.h"

using namespace kp;

class SavingTest : public QObject {
    Q_OBJECT

    Sandbox m_project;

private slots:
    void initTestCase() {
        m_project.write("nine.csv", "9");
        m_project.write("k.cl",
                        "#define TABLE \"nine.csv\"\n"
                        "kernel void k(global int* a) { printf(\"ran\"); a[get_global_id(0)] =\n#include TABLE\n; }");
        m_project.write("in.csv", "1\n2\n");
        m_project.write("want.csv", "9\n9\n");
        m_project.write("k.run.toml", "buffers.a.init.file = 'in.csv'\nexpect.a.file = 'want.csv'\n"
                                      "steps = [{ kernel = 'k', global = 2 }]");
        create_symlink(Path("k.cl"), m_project.path("soft.csv"));
        create_hard_link(m_project.path("k.run.toml"), m_project.path("hard.csv"));
        create_directory_symlink(Path("."), m_project.path("here"));
    }

    void noInputIsReplaced_data() {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("role");
        QTest::newRow("source") << "k.cl"
                                << "the source";
        QTest::newRow("header") << "nine.csv"
                                << "a header";
        QTest::newRow("input") << "in.csv"
                               << "the input of a";
        QTest::newRow("expected") << "here/./want.csv"
                                  << "the expected values of a";
        QTest::newRow("symbolic link") << "soft.csv"
                                       << "the source";
        QTest::newRow("hard link") << "hard.csv"
                                   << "the setup";
    }

    void noInputIsReplaced() {
        QFETCH(QString, target);
        QFETCH(QString, role);
        const std::string before = m_project.read(target.toStdString());
        for (const char* command : {"run k.cl --save a=", "compare k.cl --save "}) {
            const Answer answer = m_project.kernelpad(command + target.toStdString());
            VERIFY_STATUS(answer, "invalid");
            VERIFY_CONTAINS(answer.said(), "would replace " + role.toStdString());
            QVERIFY(!containsText(answer.output, "\"ran"));
        }
        COMPARE_TEXT(m_project.read(target.toStdString()), before);
    }

    void whatCannotBeSavedIsRefusedBeforeTheRun() {
        for (const char* saves : {"a=o.xlsx", "a=o.png", "a=gone/o.csv", "a=here", "a=", "a=o.csv --save a=./o.csv"}) {
            const Answer answer = m_project.kernelpad(std::string("run k.cl --save ") + saves);
            VERIFY_STATUS(answer, "invalid");
            QVERIFY2(!containsText(answer.output, "\"ran"), saves);
        }
    }

    void anEarlierResultIsReplaced() {
        m_project.write("old.csv", "1\n");
        VERIFY_STATUS(m_project.kernelpad("run k.cl --save a=old.csv"), "ok");
        COMPARE_TEXT(m_project.read("old.csv"), "9\n9\n");
    }

    void baselinesLessonsAndAnswersAreKept() {
        VERIFY_CONTAINS(m_project.kernelpad("compare k.cl --baseline b.json --save b.json").said(),
                        "would replace the baseline");
        std::filesystem::copy(KERNELPAD_SOURCE_DIR "/kernels/lessons/02-bounds-guard", m_project.path("lesson"));
        VERIFY_CONTAINS(m_project.kernelpad("compare lesson/start.cl --save lesson/text.md").said(), "of the lesson");
        m_project.write("class/ada.cl", "mine");
        create_symlink(Path("class/ada.cl"), m_project.path("marks.csv"));
        VERIFY_CONTAINS(m_project.kernelpad("mark lesson class --save marks.csv").said(), "would replace an answer");
        COMPARE_TEXT(m_project.read("class/ada.cl"), "mine");
    }

    void lostOutputIsAFailure() {
        for (const char* command : {"run k.cl >/dev/full", "inspect k.cl --json >/dev/full", "--help >/dev/full",
                                    "--version >&-", "run k.cl >&-"}) {
            const Answer answer =
                m_project.execute("/bin/sh", {"-c", std::string("\"$0\" ") + command, programFolder() / "kernelpad"});
            QCOMPARE(answer.exitCode, 2);
            VERIFY_CONTAINS(answer.errors, "Cannot write to standard output");
        }
    }
};

SUITE(SavingTest)
#include "saving_test.moc"
