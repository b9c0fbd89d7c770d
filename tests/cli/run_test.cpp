#include "base/process.h"
#include "support/sandbox.h"

using namespace kp;

namespace {

std::string launch(const std::string& shape, const std::string& step) {
    return "buffers.v.shape = " + shape + "\nsteps = [{ kernel = 'k', " + step + " }]\n";
}

const std::string writeOne = "kernel void k(global int* v) { v[get_global_id(0)] = 1; }";

} // namespace

class RunTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

private slots:
    void aKernelMayBeNamedLikeABuiltInFunction() {
        const Answer answer =
            m_sandbox.run("kernel void step(global int* v) { v[0] += 2; }\n"
                          "kernel void rotate(global int* v) { v[0] *= 3; }",
                          "buffers.v.shape = 1\n"
                          "steps = [{ kernel = 'step', global = 1 }, { kernel = 'rotate', global = 1 }]");
        VERIFY_STATUS(answer, "ok");
        COMPARE_TEXT(answer.values("v"), "[6]");
        VERIFY_CONTAINS(m_sandbox.kernelpad("export k.cl --to c --out out").said(), "named like a built-in");
    }

    void guardsSeeEveryKindOfOverrun_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("statement");
        QTest::addColumn<QString>("cell");
        QTest::newRow("before") << "int"
                                << "v[-1] = 0"
                                << "v[-1]";
        QTest::newRow("added float") << "float"
                                     << "v[5] += 1"
                                     << "v[5]";
        QTest::newRow("scaled double") << "double"
                                       << "v[7] *= 2"
                                       << "v[7]";
        QTest::newRow("copied byte") << "uchar"
                                     << "v[5] = w[5]"
                                     << "v[5]";
        QTest::newRow("through const") << "int"
                                       << "((global int*)w)[900] = 0"
                                       << "w[900]";
    }

    void guardsSeeEveryKindOfOverrun() {
        QFETCH(QString, type);
        QFETCH(QString, statement);
        QFETCH(QString, cell);
        const Answer answer = m_sandbox.run(
            QString("kernel void k(global %1* v, global const %1* w) { %2; }").arg(type, statement).toStdString(),
            launch("5", "global = 1") + "buffers.w.shape = 5");
        VERIFY_STATUS(answer, "fault");
        VERIFY_CONTAINS(answer.said(), "wrote " + cell.toStdString());
    }

    void aWriteBeyondTheGuardsIsNamed() {
        const Answer answer =
            m_sandbox.run("kernel void k(global int* v) { v[1000000] = 1; }", launch("4", "global = 1"));
        VERIFY_STATUS(answer, "crashed");
        VERIFY_CONTAINS(answer.said(), "v[1000000]");
    }

    void oneFilesCrashSparesTheNext() {
        m_sandbox.write("a.cl", "kernel void k(global int* v) { v[(get_global_id(0) + 1) << 40] = 1; }");
        m_sandbox.write("b.cl", writeOne);
        const Answer answer = m_sandbox.kernelpad("run a.cl missing.cl b.cl");
        QCOMPARE(answer.lines.size(), 3U);
        COMPARE_TEXT(answer.lines[0]["status"], "crashed");
        COMPARE_TEXT(answer.lines[1]["status"], "invalid");
        VERIFY_STATUS(answer, "ok");
        QCOMPARE(answer.exitCode, 4);
    }

    void launchesAreCheckedBeforeTheDriverSeesThem() {
        VERIFY_CONTAINS(m_sandbox.run(writeOne, launch("4", "global = 0")).said(), "nothing would run");
        VERIFY_CONTAINS(m_sandbox.run(writeOne, launch("4", "global = '5 / 2'")).said(), "not a whole number");
        VERIFY_CONTAINS(m_sandbox.run(writeOne, launch("4", "global = [4, 1], local = 4")).said(),
                        "'local' has 1 dimension");
        VERIFY_STATUS(m_sandbox.run(writeOne, launch("65536", "global = 65536, local = 65536")), "unsupported");
        const std::string required = "__attribute__((reqd_work_group_size(2 * 2, 1, 1))) " + writeOne;
        VERIFY_CONTAINS(m_sandbox.run(required, launch("8", "global = 8, local = 2")).said(),
                        "reqd_work_group_size is 4");
        VERIFY_STATUS(m_sandbox.run(required, launch("8", "global = 8")), "ok");
    }

    void badSetupsNameTheirCause() {
        VERIFY_CONTAINS(
            m_sandbox.run(writeOne, launch("'a'", "global = 1") + "constants = { a = 'b', b = 'a + 1' }").said(),
            "a → b → a");
        const Answer huge = m_sandbox.run(writeOne, launch("'pow(2, 40)'", "global = 1"));
        VERIFY_STATUS(huge, "unsupported");
        VERIFY_CONTAINS(huge.said(), "4 TiB");
        VERIFY_CONTAINS(m_sandbox.run(writeOne, launch("3", "global = 1") + "buffers.v.init.values = [1, 2]").said(),
                        "int[3], but the values make int[2]");
        VERIFY_CONTAINS(m_sandbox.run(writeOne, launch("3", "global = 1") + "buffers.v.init.file = 'gone.npy'").said(),
                        "gone.npy");
        VERIFY_CONTAINS(m_sandbox.run(writeOne, launch("3", "global = 1") + "expect.w.fill = 1").said(),
                        "no buffer 'w'");
    }

    void aPrintfFloodIsCut() {
        const Answer answer = m_sandbox.run(
            R"(kernel void k(global int* v) { printf("work-item %d says hello\n", (int)get_global_id(0)); })",
            launch("1", "global = 100000"));
        VERIFY_STATUS(answer, "ok");
        VERIFY_CONTAINS(answer.said(), "cut after 1 MiB");
        QCOMPARE(answer.lines[0]["printf"].get<std::string>().size(), 1U << 20);
    }

    void definesReachTheCompilerAsTyped() {
        const Answer answer = m_sandbox.run(
            "kernel void k(global T* v) { v[0] = A; v[1] = 1 / B * 4; v[2] = C; v[3] = F(2); printf(S); }",
            "options = '-D \"F(x)=x * 3\"'\n" + launch("4", "global = 1") +
                R"([defines]
                                                T = "unsigned int"
                                                A = "8 / 2 - -1"
                                                B = 2.0
                                                C = "' '"
                                                S = '"a, (b  \"c\"\n"')");
        COMPARE_TEXT(answer.values("v"), "[5,2,32,6]");
        COMPARE_TEXT(answer.at("/printf"), R"("a, (b  \"c\"\n")");
    }

    void aDefineCannotSmuggleAnOption() {
        const std::string notes = m_sandbox.write("notes.txt", "still here");
        VERIFY_STATUS(
            m_sandbox.run(writeOne, "defines.X = '1 -MD -MF \"" + notes + "\"'\n" + launch("1", "global = 1")), "ok");
        VERIFY_STATUS(m_sandbox.run(writeOne, "options = '\"-cl-mad-enable -MD\"'\n" + launch("1", "global = 1")),
                      "invalid");
        COMPARE_TEXT(m_sandbox.read("notes.txt"), "still here");
    }

    void headersAreFoundAndBlamed() {
        m_sandbox.write("inc/deep/a.h", "#include \"../b.h\"\n");
        m_sandbox.write("inc/b.h", "#define B 4\n");
        m_sandbox.write("named.h", "#define C 5\n");
        const std::string source = "#include <deep/a.h>\n#define NAME \"named.h\"\n#include NAME\nkernel void k(global "
                                   "int* v) { *v = B * C; }";
        const std::string setup = "options = '-I inc'\n" + launch("1", "global = 1");
        for (const char* device : {"--device portable", "--device oclgrind"}) {
            m_sandbox.write("inc/b.h", "#define B 4\n");
            COMPARE_TEXT(m_sandbox.run(source, setup, device).values("v"), "[20]");
            m_sandbox.write("inc/b.h", "#define B 4\nbroken b;\n");
            const Answer answer = m_sandbox.run(source, setup, device);
            COMPARE_TEXT(answer.lines[0]["messages"][0].value("file", ""), m_sandbox.path("inc/b.h"));
            COMPARE_TEXT(answer.at("/messages/0/line"), "2");
        }
    }

    void loopsCountSwapAndStop() {
        const std::string source = "kernel void k(global int* v, int t) { v[get_global_id(0)] += t; }";
        COMPARE_TEXT(m_sandbox.run(source, launch("3", "global = 't + 1', repeat = 3, counter = 't'")).values("v"),
                     "[3,3,2]");
        COMPARE_TEXT(m_sandbox.run(source, launch("1", "global = 1, repeat = 0, counter = 't'")).values("v"), "[0]");
        const Answer many = m_sandbox.run(source, launch("1", "global = 1, repeat = 10000, counter = 't'"));
        COMPARE_TEXT(many.values("v"), "[49995000]");
        COMPARE_TEXT(many.at("/steps/0/launches"), "10000");
        VERIFY_STATUS(m_sandbox.run(source, launch("1", "global = 1, repeat = 3, counter = 't', until = 'v(0) == 3'")),
                      "ok");
        VERIFY_STATUS(m_sandbox.run(source, launch("1", "global = 1, repeat = 3, counter = 't', until = 'v(0) == 4'")),
                      "fault");
        COMPARE_TEXT(m_sandbox.run(source, launch("1", "global = 1, args.t = 1, enabled = false")).values("v"), "[0]");
    }

    void aBrokenDriverHidesNoOther() {
        m_sandbox.write("crash.c", "__attribute__((constructor)) static void load(void) { *(volatile int*)0 = 1; }");
        QCOMPARE(m_sandbox.execute("cc", {"-shared", "-fPIC", "crash.c", "-o", "crash.so"}).exitCode, 0);
        m_sandbox.write("icd/broken.icd", m_sandbox.path("crash.so").string());
        m_sandbox.write("icd/gone.icd", "libgone.so");
        m_sandbox.write("icd/pocl.icd", readText("/etc/OpenCL/vendors/pocl.icd"));
        const Answer answer = m_sandbox.kernelpad("devices", {"OCL_ICD_VENDORS=icd"});
        VERIFY_STATUS(answer, "ok");
        VERIFY_CONTAINS(answer.said(), "broken crashed while listing");
        VERIFY_CONTAINS(answer.said(), "gone did not load");
        COMPARE_TEXT(answer.at("/platforms/0/devices/0/id"), "\"pocl:0\"");
    }

    void aWrongCommandIsAnsweredInJson() {
        for (const char* arguments :
             {"run", "run k.cl --bogus", "run k.cl --timeout 0", "run k.cl --set n", "rnu k.cl"}) {
            const Answer answer = m_sandbox.kernelpad(arguments);
            VERIFY_STATUS(answer, "invalid");
            QCOMPARE(answer.exitCode, 2);
        }
        VERIFY_STATUS(m_sandbox.run(writeOne, "", "--device abacus"), "unsupported");
    }

    void nothingIsLeftBehind() {
        create_directory(m_sandbox.path("tmp"));
        m_sandbox.write("k.cl", "kernel void k(volatile global int* v) { while (v[0] == 0) {} }");
        m_sandbox.write("k.run.toml", launch("1", "global = 1"));
        VERIFY_STATUS(m_sandbox.kernelpad("run k.cl --timeout 5", {"TMPDIR=" + m_sandbox.path("tmp").string()}),
                      "timeout");
        QVERIFY(is_empty(m_sandbox.path("tmp")));
    }
};

SUITE(RunTest)
#include "run_test.moc"
