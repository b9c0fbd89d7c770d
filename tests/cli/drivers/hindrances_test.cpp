#include "base/process.h"
#include "support/processes.h"
#include "support/sandbox.h"

using namespace kp;

class HindrancesTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;
    const std::string m_program = programFolder() / "kernelpad";
    const Path m_temporary = m_sandbox.path("tmp");
    const Strings m_marked{"TMPDIR=" + m_temporary.string()};

    std::string runOn(const std::string& host) {
        return m_sandbox.execute(m_program, {"run", "k.cl", "--json", "--timeout", "1", "--host", host}, m_marked)
            .output;
    }

private slots:
    void initTestCase() {
        create_directory(m_temporary);
        m_sandbox.write("k.cl", "kernel void k(global int* v) { v[get_global_id(0)] = 1; }");
    }

    void aMacroBombIsRefused() {
        std::string bomb = "1";
        for (int level = 0; level < 12; ++level)
            bomb = "TEN(" + bomb + ")";
        m_sandbox.write("bomb.cl", "#define TEN(x) x, x, x, x, x, x, x, x, x, x\nconstant int a[] = {" + bomb + "};");
        const Answer answer = m_sandbox.kernelpad("run bomb.cl --timeout 600", m_marked);
        VERIFY_STATUS(answer, "build-error");
        VERIFY_CONTAINS(answer.said(), "Clang was stopped at 768 MiB");
        COMPARE_TEXT(join(processesUsing(m_temporary), " ") + listing(m_temporary), "");
    }

    void aSilentHostObeysTheTimeout() {
        VERIFY_CONTAINS(runOn("echo Welcome; sleep 1000"), "No runner answered within 1");
        // Two runners list the devices; the one for the work never comes.
        VERIFY_CONTAINS(runOn(fmt::format(
                            "echo >> starts; test $(wc -l < starts) -gt 2 && sleep 1000; exec '{}-runner'", m_program)),
                        "within 1");
        QTRY_COMPARE(join(processesUsing(m_temporary), " "), std::string());
    }

    void aQuestionIsReportedAtOnce() {
        const std::string command = R"("$PROGRAM" devices --timeout 1000 --host 'read answer < /dev/tty')";
        VERIFY_CONTAINS(
            m_sandbox.execute("script", {"-qc", command, "/dev/null"}, {"PROGRAM=" + m_program, "SHELL=/bin/sh"})
                .output,
            "It asked a question");
    }

    void theHostsCommandEndsWithOurs() {
        const Answer answer =
            m_sandbox.execute(m_program, {"devices", "--host", "kill -INT $PPID; sleep 1000 | cat"}, m_marked);
        QCOMPARE(answer.exitCode, -1);
        QTRY_COMPARE_WITH_TIMEOUT(join(processesUsing(m_temporary), " "), std::string(), 60000);
    }

    void foldersThatCannotBeWrittenAreDoneWithout() {
        const std::string nowhere = m_sandbox.path("k.cl") / "below a file";
        for (const std::string variable : {"HOME=", "POCL_CACHE_DIR=", "TMPDIR="})
            VERIFY_STATUS(m_sandbox.kernelpad("run k.cl", {"XDG_CACHE_HOME=", variable + nowhere}), "ok");
    }

    void withNoRoomAnywhereTheCauseIsNamed() {
        const Answer answer =
            m_sandbox.execute("sh", {"-c", R"(trap '' XFSZ; ulimit -f 0; exec "$0" run k.cl --json)", m_program});
        VERIFY_CONTAINS(answer.output, "cannot be written to: File too large");
        QVERIFY(!containsText(answer.output, "No OpenCL device"));
    }

    void theVendorsFolderCanBeMoved() {
        m_sandbox.write("vendors/moved.icd", readText("/etc/OpenCL/vendors/pocl.icd"));
        for (const std::string chosen : {"OCL_ICD_VENDORS=", "OCL_ICD_VENDORS=moved.icd"})
            COMPARE_TEXT(
                m_sandbox.kernelpad("devices", {"OPENCL_VENDOR_PATH=vendors", chosen}).at("/platforms/0/devices/0/id"),
                R"("moved:0")");
    }
};

SUITE(HindrancesTest)
#include "hindrances_test.moc"
