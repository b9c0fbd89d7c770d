#include "base/process.h"
#include "support/sandbox.h"

using namespace kp;

namespace {

const std::string kernel = "kernel void k(global int* v) { v[0] = 1; }\n";
const std::string oneCell = "buffers.v.shape = 1\nsteps = [{ kernel = 'k', global = 1 }]\n";

/// `line` many times, with its number in place of each @.
std::string numbered(int count, std::string_view line) {
    std::string text;
    for (int number = 0; number < count; ++number)
        text += replaced(line, "@", std::to_string(number));
    return text;
}

/// Runs a command on k.cl, with each of its processes held to 2 GiB of data and 20 s of the processor.
std::string saidUnderCaps(const Sandbox& sandbox, const std::string& command) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    const std::string caps; // Sanitizers reserve terabytes.
#else
    const std::string caps = "ulimit -d 2097152 -t 20; ";
#endif
    Answer answer =
        sandbox.execute("bash", {"-c", caps + R"(exec "$0" "$1" k.cl --json)", programFolder() / "kernelpad", command});
    if (!answer.output.empty())
        answer.lines.push_back(nlohmann::json::parse(answer.output));
    return answer.said();
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void aSetupBeyondALimitIsRefused_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("refusal");
        const auto row = [](const char* name, const std::string& text, const char* refusal) {
            QTest::newRow(name) << QByteArray::fromStdString(text) << QByteArray(refusal);
        };
        const std::string deepKey = numbered(200000, "a.") + "a";
        row("dotted key", "\n" + deepKey + " = 1", "error:2: A key may have 32 parts");
        row("dotted header", "[" + deepKey + "]", "32 parts");
        row("key after strings", R"(x = { a = '\', b = "\"#", c = """'"""", )" + deepKey + " = 1 }", "32 parts");
        row("lists", "x = " + std::string(100000, '['), "depth of 256");
        row("constants", oneCell + numbered(50000, "constants.c@ = @\n"), "'constants' takes 2000 names at most");
        row("buffers", oneCell + numbered(50000, "buffers.b@.shape = 1\n"), "'buffers' takes 2000 names at most");
        row("steps", numbered(10001, "[[steps]]\nkernel = 'k'\n"), "10000 steps at most");
        row("nested steps", "steps = " + numbered(20, "[{ steps = ") + "[]" + numbered(20, "}]"), "16 deep");
        row("brackets", oneCell + "constants.n = '" + std::string(101, '(') + "1'", "nested more than 100 deep");
        row("expression", oneCell + "constants.n = '" + numbered(1000, "1+") + "1'", "2000 characters at most");
        row("loop", replaced(oneCell, "global = 1", "global = 1, repeat = 1e15"), "the limit is 1000000000");
        row("loops together",
            "buffers.v.shape = 1\nsteps = [{ repeat = 1e5, steps = [{ kernel = 'k', global = 1, repeat = 1e5 }] }]",
            "It would be done 10000000000 times");
        row("sweep", oneCell + numbered(6, "constants.c@ = 0\nsweep.c@ = [0, 1, 2, 3, 4, 5, 6, 7]\n"),
            "262144 configurations");
        row("sweep names", oneCell + numbered(400, "constants.c@ = 0\nsweep.c@ = [0, 1]\n"), "32 names at most");
        row("sweep conditions",
            oneCell + numbered(1000, "constants.c@ = @\n") + numbered(5, "sweep.c@ = [0, 1, 2, 3, 4, 5, 6, 7]\n") +
                "constants.sum = 'c0 + c999'\nsweep.where = ['c1 >= 0', 'sum < 999']",
            "No configuration");
    }

    void aSetupBeyondALimitIsRefused() {
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, refusal);
        const Sandbox sandbox;
        sandbox.write("k.cl", kernel);
        sandbox.write("k.run.toml", text.toStdString());
        VERIFY_CONTAINS(saidUnderCaps(sandbox, text.contains("sweep") ? "tune" : "run"), refusal.toStdString());
    }

    void aSourceBeyondALimitIsRefused() {
        const Sandbox sandbox;
        const auto said = [&](const std::string& source) {
            sandbox.write("k.cl", source);
            return saidUnderCaps(sandbox, "run");
        };
        resize_file(sandbox.write("k.cl", kernel), 65 << 20);
        VERIFY_CONTAINS(saidUnderCaps(sandbox, "run"), "64 MiB at most");
        VERIFY_CONTAINS(said("#include \"/dev/zero\"\n"), "not a regular file");
        VERIFY_CONTAINS(said("#include \"k.cl\"\n"), "nested too deeply");
        VERIFY_CONTAINS(said(replaced(kernel, "1", std::string(100000, '('))), "maximum of 256");

        // Through links, one header has any number of names.
        create_directory_symlink(Path("."), sandbox.path("a"));
        create_directory_symlink(Path("."), sandbox.path("b"));
        const std::string header = "#include \"a/h.h\"\n#include \"b/h.h\"\n";
        sandbox.write("h.h", header);
        VERIFY_CONTAINS(said(header), "2000 files at most");
        sandbox.write("h.h", header + std::string(1 << 20, ' '));
        VERIFY_CONTAINS(said(header), "with its headers may be 64 MiB at most");
    }

    void aSmallArrayHeaderCannotAskForMuch() {
        const Sandbox sandbox;
        sandbox.write("k.cl", kernel);
        sandbox.write("k.run.toml", oneCell + "buffers.v.init.file = 'v.npy'");
        const auto said = [&](const std::string& type) {
            const std::string header = "{'descr': " + type + ", 'fortran_order': False, 'shape': (1,)}";
            sandbox.write("v.npy", std::string("\x93NUMPY\1\0\xFF\xFF", 10) + fmt::format("{:65535}", header));
            return saidUnderCaps(sandbox, "run");
        };
        VERIFY_CONTAINS(said("[('" + std::string(60000, 'n') + "', '<i4', (250000,))]"), "header is damaged");
        VERIFY_CONTAINS(said("[('a', [" + numbered(3000, "('b','<i4',(0,)),") + "], (250000,))]"), "is empty");
        VERIFY_CONTAINS(said("[('a', [('b', '<i4', (1000,))], (1000,))]"), "too many fields");
    }

    void whatIsLargeButRealRuns() {
        const Sandbox sandbox;
        const std::string dots = numbered(100, "a.");
        sandbox.write("k.cl", "kernel void k(global float* v) { v[0] = -1; }" + numbered(100000, "// @\n"));
        sandbox.write("k.run.toml", "# " + dots + "\ninclude = ['" + dots + "', '''é\n" + dots +
                                        "''']\nbuffers.v.init.values = [" + numbered(200000, "@.5,") +
                                        "] # é\nexpect.v = { fill = 'i ? i + 0.5 : -1', ulp = 0 }\n" +
                                        "steps = [{ kernel = 'k', global = 1, repeat = 1e15, until = 'v(0) < 0' }]");
        COMPARE_TEXT(saidUnderCaps(sandbox, "run"), "ok\n");
    }

    void aFloodOfPrintfIsCut() {
        const Sandbox sandbox;
        sandbox.write("k.cl",
                      R"(kernel void k(global int* v) { for (int i = 0; i < 80000; ++i) printf("%99d\n", i); })");
        sandbox.write("k.run.toml", oneCell);
        COMPARE_TEXT(saidUnderCaps(sandbox, "run"), "ok\nwarning:0: The printf output was cut after 1 MiB.\n");
    }
};

SUITE(LimitsTest)
#include "limits_test.moc"
