#include "export/exporting.h"

using namespace kp;

namespace {

constexpr std::string_view counting = "kernel void count(global int* a, int by) { a[get_global_id(0)] += by; }";

constexpr std::string_view everyKindSource = R"(
typedef struct { char sign; float3 way; ulong big; union { uchar low; short wide; }; } Options;
kernel void advance(global const float* now, global float* next, global int* none, local float3* scratch,
                 Options o, int2 pair, double rate, ulong key, global ulong2* seen) {
    size_t i = get_global_id(0);
    scratch[get_local_id(0)] = o.way;
    next[i] = now[i] / 2 + scratch[get_local_id(0)].y * o.sign + pair.x - pair.y + rate + o.wide + !none + WG;
    if (i == get_global_offset(0))
        *seen += (ulong2)(1, o.big ^ key);
}
kernel void paint(read_only image1d_t line, read_only image3d_t cube, write_only image2d_t plane, sampler_t how) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(plane, at, read_imagef(line, how, at.x * 0.3f) + read_imagef(cube, (int4)(at, 1, 0)));
})";

constexpr std::string_view everyKindSetup = R"(
defines.WG = 2
constants = { n = "4 * WG", key = "18446744073709551615", rate = 0.1 }
buffers.now = { shape = "n", init.fill = "i", flags = ["USE_HOST_PTR", "HOST_NO_ACCESS"] }
buffers.next = { shape = "n", flags = ["USE_HOST_PTR", "HOST_NO_ACCESS"] }
buffers.seen = { shape = 1, flags = ["ALLOC_HOST_PTR"] }
buffers.line = { shape = 4, format = "RGBA UNORM_INT8", init.fill = "10 * i + lane" }
buffers.cube = { shape = [4, 3, 2], format = "RGBA FLOAT", init.random = [0, 1] }
buffers.plane = { shape = [4, 3], format = "RGBA FLOAT", flags = ["WRITE_ONLY"] }
[[steps]]
repeat = 1000
counter = "t"
until = "seen(0) >= 5 && now(n - 1) != 0 || seen(0, 1) == 12"
[[steps.steps]]
kernel = "advance"
repeat = "t + 1"
counter = "t"
global = "n - t % 2 * WG"
offset = "t % 2 * WG"
local = "WG"
swap = ["now", "next"]
args = { none = "NULL", scratch = "WG + t", o = [-1, 1, "t / 3", 3, "pow(2, 40) + t", "t"], pair = ["-t", "n / 2"] }
[[steps]]
kernel = "paint"
global = [4, 3]
args.how = { normalized = true, addressing = "REPEAT", filter = "LINEAR" }
[[steps]]
kernel = "paint"
repeat = 0
global = [4, 3]
args.how = {}
)";

constexpr std::string_view awkwardSource = R"(
#include <deep/scale.h>
typedef struct { int class; int lambda; int EOF; int fail; } queue;
kernel void main(global int* in, global int* context, global queue* check, global int* in_start, int new, int lane) {
    printf("%s\n", GREETING);
    in[0] += SCALE + new + lane + sizeof(REAL) + 100 % LEFT;
    context[0] = check->EOF + in_start[0];
})";

constexpr std::string_view awkwardSetup = R"(
options = "-cl-mad-enable -DLEFT=7%4"
include = ["../my headers", "../nowhere"]
defines = { GREETING = "\u0022100% sure?\u0022", REAL = "unsigned char", EDOM = 1 }
constants = { new = 2, i = "EDOM", np = "i", range = 2, errno = 1, _N = 1, M_PI = 3, SHOWN = 1 }
buffers.in = { shape = "np * i", init.fill = "errno + _N + M_PI + SHOWN + i" }
buffers.context.shape = "i"
buffers.check.init.values = [1, 2, 3, 4]
buffers.in_start.init.values = [40]
steps = [{ kernel = "main", global = "i", repeat = "range", counter = "lane" }]
expect = { in.values = [37], context.values = [43], check.fill = "lane + 1" }
)";

} // namespace

class ExportedStepsTest : public QObject {
    Q_OBJECT

private slots:
    void largeValuesForgiveNothing_data() { addLanguageRows(); }
    void largeValuesForgiveNothing() {
        QFETCH(QString, language);
        const Sandbox sandbox;
        sandbox.write("k.cl", "kernel void k(global float* d) { int i = get_global_id(0); d[i] = i ? 1e9f : -7; }");
        sandbox.write("k.run.toml",
                      "buffers.d.shape = 8\nsteps = [{ kernel = 'k', global = 8 }]\nexpect.d.fill = 'i ? 1e9 : 1'");
        const Answer answer = exportAndRun(sandbox, language);
        QCOMPARE(answer.exitCode, 1);
        VERIFY_CONTAINS(answer.output, "element 0 is -7");
    }

    void everyKindOfArgumentAndLoop_data() { addLanguageRows(); }
    void everyKindOfArgumentAndLoop() {
        QFETCH(QString, language);
        const Sandbox sandbox;
        sandbox.write("k.cl", everyKindSource);
        sandbox.write("k.run.toml", everyKindSetup);
        expectOwnResults(sandbox, "k.cl", "ulp = 0");
        const Answer answer = exportAndRun(sandbox, language);
        VERIFY_AS_EXPECTED(answer);
        VERIFY_CONTAINS(answer.output, "seen: (6, ");
    }

    void awkwardNamesAndPaths_data() { addLanguageRows(); }
    void awkwardNamesAndPaths() {
        QFETCH(QString, language);
        const Sandbox sandbox;
        sandbox.write("my headers/deep/scale.h", "#include \"../../common.h\"\n#define SCALE (BASE * 2)\n");
        sandbox.write("common.h", "\xEF\xBB\xBF#define BASE 5\r\n");
        sandbox.write("a\\b/\"é\"?.cl", awkwardSource);
        sandbox.write("a\\b/\"é\"?.run.toml", awkwardSetup);
        const Answer answer = exportAndRun(sandbox, language, "a\\b/\"é\"?.cl");
        VERIFY_AS_EXPECTED(answer);
        VERIFY_CONTAINS(answer.output, "100% sure?\n");
    }

    void failuresAreReported_data() { addLanguageRows(); }
    void failuresAreReported() {
        QFETCH(QString, language);
        const Sandbox sandbox;
        sandbox.run(counting,
                    "buffers.a.shape = 1\n"
                    "steps = [{ kernel = 'count', global = 1, args.by = 1, repeat = 3, until = 'a(0) > 3' }]");
        const Answer endless = exportAndRun(sandbox, language);
        VERIFY_CONTAINS(endless.errors, "limit before a(0) > 3");
        QCOMPARE(endless.exitCode, 1);

        const auto runAgain = [&] {
            return sandbox.execute(
                "/bin/sh", {"-c", language == "python" ? "cd out && /usr/bin/python3 main.py" : "cd out && ./main"});
        };
        sandbox.write("out/k.cl", "kernel void count() { misspelt(); }");
        VERIFY_CONTAINS(runAgain().errors, "misspelt");
        remove(sandbox.path("out/k.cl"));
        const Answer missing = runAgain();
        VERIFY_CONTAINS(missing.errors, "k.cl");
        QCOMPARE(missing.exitCode, 1);
    }

    void changingAConstantChangesAllThatFollows() {
        const Sandbox sandbox;
        sandbox.run("kernel void k(global int* a) { a[get_global_id(0)] += STEP; }",
                    "defines.STEP = 2\nconstants = { n = 'STEP * 2', unused = 1 }\nbuffers.a = { shape = 'n', "
                    "init.fill = 'i' }\n"
                    "steps = [{ kernel = 'k', global = 'n' }]\nexpect.a.fill = 'a(i) + STEP'");
        VERIFY_CONTAINS(exportAndRun(sandbox, "c").output, "a: 2 3 4 5\n");
        const std::string code = exportedCode(sandbox, "c");
        QVERIFY(!containsText(code, "unused") && !containsText(code, "random") && !containsText(code, "half"));
        sandbox.write("out/main.c", replaced(code, "STEP = 2;", "STEP = 3;"));
        const Answer changed = runExported(sandbox, "c");
        VERIFY_AS_EXPECTED(changed);
        VERIFY_CONTAINS(changed.output, "a: 3 4 5 6 7 8\n");
    }

    void headersFromUnrelatedFoldersGoSideBySide() {
        const Sandbox sandbox;
        sandbox.write("private/place/my lib/one.h", "#include \"sub/two.h\"");
        sandbox.write("private/place/my lib/sub/two.h", "#define TWO 2");
        sandbox.write("src/k.cl", "#include \"one.h\"\nkernel void k(global int* a) { *a = TWO; }");
        sandbox.write("src/k.run.toml", "include = ['../private/place/my lib/']\nbuffers.a.shape = 1\n"
                                        "steps = [{ kernel = 'k', global = 1 }]");
        COMPARE_TEXT(sandbox.kernelpad("export src/k.cl --to c --out out").at("/files"),
                     R"(["main.c","k.cl","include/my_lib/one.h","include/my_lib/sub/two.h"])");
        COMPARE_TEXT(runExported(sandbox, "c").output, "a: 2\n");
    }

    void filesAreReplacedOnlyWithForce() {
        const Sandbox sandbox;
        sandbox.write("k.cl", "\xEF\xBB\xBF" + std::string(counting));
        sandbox.write("out/main.py", "mine");
        const Answer refused = sandbox.kernelpad("export k.cl --to python --out out");
        VERIFY_STATUS(refused, "invalid");
        VERIFY_CONTAINS(refused.said(), "main.py. Add --force");
        QVERIFY(sandbox.read("out/main.py") == "mine" && !exists(sandbox.path("out/k.cl")));
        VERIFY_STATUS(sandbox.kernelpad("export k.cl --to python --out out --force"), "ok");
        VERIFY_CONTAINS(runExported(sandbox, "python").output, "a: ");

        VERIFY_STATUS(sandbox.kernelpad("export k.cl --to c --out ."), "ok");
        QVERIFY(sandbox.read("k.cl").starts_with(byteOrderMark));
        VERIFY_CONTAINS(sandbox.kernelpad("export k.cl --to c --out k.cl").said(), "Cannot make the folder");
        VERIFY_CONTAINS(sandbox.kernelpad("export k.cl --to rust --out out").said(), "c, cpp or python");

        sandbox.write("a_start.bin", "data");
        sandbox.write("k.run.toml", "buffers.a.init = { file = 'a_start.bin', edits = { 0 = 1 } }\n"
                                    "steps = [{ kernel = 'count', global = 1, args.by = 1 }]");
        VERIFY_CONTAINS(sandbox.kernelpad("export k.cl --to c --out . --force").said(), "which it is made from");
        COMPARE_TEXT(sandbox.read("a_start.bin"), "data");
    }

    void whatCannotBeExportedIsNamed() {
        const Sandbox sandbox;
        const auto refusal = [&](std::string_view source, const std::string& buffer, const std::string& step) {
            sandbox.write("k.cl", source);
            sandbox.write("k.run.toml",
                          fmt::format("buffers.a = {{ shape = 9, {} }}\n"
                                      "steps = [{{ kernel = 'count', global = 1, repeat = 9, counter = 't', {} }}]",
                                      buffer, step));
            return sandbox.kernelpad("export k.cl --to c --out out").said();
        };
        VERIFY_CONTAINS(refusal(counting, "type = 'int'", "args.by = 't * 6364136223846793005 % 7'"),
                        "by: 't * 6364136223846793005 % 7' cannot be exported");
        VERIFY_CONTAINS(refusal(counting, "type = 'int'", "args.by = 't / 2'"), "0.5 is not a whole number");
        VERIFY_CONTAINS(refusal(counting, "init.fill = 'i == 4 ? 0.5 : 1'", "args.by = 1"), "At i = 4");
        VERIFY_CONTAINS(refusal("kernel void count(global ulong* a) { }", "type = 'ulong'", "until = 'a(0) % 2'"),
                        "a ulong may only be compared");
        VERIFY_CONTAINS(refusal("kernel void count(image2d_t a) { }", "init.fill = 1", "until = 'a(0)'"),
                        "reads an image");
        VERIFY_CONTAINS(refusal("kernel void count(global int* a) { b; }", "init.fill = 1", "local = 1"),
                        "build-error");
        const std::string header = sandbox.write("far.h", "");
        VERIFY_CONTAINS(
            refusal("#include \"" + header + "\"\n" + std::string(counting), "init.fill = 1", "args.by = 1"),
            "absolute path");
        QVERIFY(!exists(sandbox.path("out")));
    }
};

SUITE(ExportedStepsTest)
#include "exported_steps_test.moc"
