#include "support/sandbox.h"

using namespace kp;

namespace {

constexpr std::string_view squareRoots =
    "kernel void k(global const float* in, global float* out) { int i = get_global_id(0); out[i] = sqrt(in[i]); }";

std::string rootsOf(std::string_view fill) {
    return fmt::format("buffers.in = {{ shape = 600000, init.fill = '{}' }}\nbuffers.out.shape = 600000\n"
                       "steps = [{{ kernel = 'k', global = 600000 }}]\n",
                       fill);
}

constexpr std::string_view twoKernels = "kernel void one(global int* a) { a[0] = 1; }\n"
                                        "kernel void two(global int* a) { a[0] = 2; }";

std::string swapping(int passes) {
    return fmt::format("buffers = {{ old.shape = 8, next.shape = 8 }}\nsteps = [{{ kernel = 'k', global = 8, "
                       "repeat = {}, counter = 't', swap = ['old', 'next'] }}]\n",
                       passes);
}

std::string stepping(std::string_view statement) {
    return fmt::format("kernel void k(global int* old, global int* next, int t) {{ int i = get_global_id(0); {}; }}",
                       statement);
}

} // namespace

/// What one run or check says, so that nothing wrong looks right.
class VerdictsTest : public QObject {
    Q_OBJECT

private slots:
    void roundingIsAMismatchThatNamesItsTolerance() {
        const Sandbox box;
        const std::string setup = rootsOf("4") + "expect.out = { fill = 2.0003";
        const Answer answer = box.run(squareRoots, setup + " }");
        VERIFY_STATUS(answer, "mismatch");
        VERIFY_CONTAINS(answer.said(), "look like rounding. All values would match with rtol = 0.0002.");
        VERIFY_STATUS(box.run(squareRoots, setup + ", rtol = 0.0002 }"), "ok");
    }

    void nansAndInfinitiesThatARunMadeAreAnnounced() {
        const Sandbox box;
        VERIFY_CONTAINS(box.run(squareRoots, rootsOf("i >= 599990 ? -1 : 1")).said(),
                        "The run made 10 NaNs in out. The first is out[599990].");
        VERIFY_CONTAINS(box.run("kernel void k(global const float2* v) { ((global float*)v)[3] = 1 / v[0].x; }",
                                "buffers.v.shape = 2\nsteps = [{ kernel = 'k', global = 1 }]")
                            .said(),
                        "made 1 infinity in v, at v[1].y.");
        VERIFY_CONTAINS(box.kernelpad("check k.cl").said(), "made 1 infinity in v");
    }

    void thoseThatAreGivenOrExpectedAreNot() {
        const Sandbox box;
        COMPARE_TEXT(box.run(squareRoots, rootsOf("i == 7 ? nan : inf")).said(), "ok\n");
        COMPARE_TEXT(box.run(squareRoots, rootsOf("-1") + "expect.out.fill = 'nan'").said(), "ok\n");
        VERIFY_CONTAINS(box.run(squareRoots, rootsOf("i == 7 ? nan : i == 9 ? -1 : 1")).said(),
                        "1 NaN in out, at out[9]. in held such values from the start");
    }

    void whatDidNotRunIsNamed() {
        const Sandbox box;
        VERIFY_CONTAINS(box.run(twoKernels, "").said(), "Not run: two. A guess");
        VERIFY_CONTAINS(box.kernelpad("check k.cl --kernel two").said(), "Not run: one. A guess");
        const auto withSecond = [&](const std::string& step) {
            return box.run(twoKernels, "buffers.a.shape = 1\nsteps = [{ kernel = 'one', global = 1 }, " + step + "]")
                .said();
        };
        COMPARE_TEXT(withSecond(""), "ok\n");
        VERIFY_CONTAINS(withSecond("{ enabled = false, steps = [{ kernel = 'two', global = 1 }] }"),
                        "note:2: Not run: two. The step, or a loop around it, is disabled.");
        VERIFY_CONTAINS(withSecond("{ repeat = 0, steps = [{ kernel = 'two', global = 1 }] }"),
                        "warning:2: Not run: two. The step, or a loop around it, has a repeat of 0.");
        VERIFY_CONTAINS(withSecond("{ kernel = 'two', global = 't', repeat = 2, counter = 't' }"),
                        "Kernel two: The global size is 0");
    }

    void aGuessAdmitsWhatItMayHaveCaused() {
        const Sandbox box;
        VERIFY_CONTAINS(box.run("kernel void k(global float* v) { if (sin(v[0]) > 2) v[1] = 1; }", "").said(),
                        "The run changed no buffer");
        const std::string overrun = "kernel void k(global int* v) { v[(int)(cos(0.0f * v[0]) * FAR)] = 1; }";
        for (const char* far : {"-3", "-3000000"})
            VERIFY_CONTAINS(box.run(overrun, "", std::string("--define FAR=") + far).said(),
                            "the guess may be the cause");
        VERIFY_CONTAINS(box.kernelpad("check k.cl --define FAR=-3").said(), "the guess may be the cause");
        const Answer own =
            box.run(overrun, "defines.FAR = -3\nbuffers.v.shape = 1\nsteps = [{ kernel = 'k', global = 1 }]");
        VERIFY_STATUS(own, "fault");
        QVERIFY(!containsText(own.said(), "guess"));
    }

    void expectedValuesComeFromElsewhere() {
        const Sandbox box;
        const std::string source = stepping("next[i] = old[i]");
        const std::string plain = "constants.t = 0\nbuffers = { old.shape = 8, next.shape = 8 }\n"
                                  "steps = [{ kernel = 'k', global = 8 }]\n";
        VERIFY_STATUS(box.run(source, plain + "expect.next.buffer = 'old'"), "ok");
        for (const auto& [setup, reason] :
             {std::pair(plain + "expect.next.buffer = 'next'", "always matches itself"),
              std::pair(plain + "expect = { next.buffer = 'old', old.buffer = 'next' }", "circle"),
              std::pair(swapping(2) + "expect.old.buffer = 'next'", "next is swapped with old")}) {
            const Answer answer = box.run(source, setup);
            VERIFY_STATUS(answer, "invalid");
            VERIFY_CONTAINS(answer.said(), reason);
        }
    }

    void anOverrunHasTheNameThatItWasWrittenUnder() {
        const Sandbox box;
        for (const auto& [passes, statement] :
             {std::pair(1, "next[i + 1] = old[i]"), std::pair(4, "next[i + 1] = old[i]"),
              std::pair(4, "next[i + (t == 1)] = old[i]"), std::pair(5, "next[i + (t == 2)] = old[i]")}) {
            const Answer answer = box.run(stepping(statement), swapping(passes));
            VERIFY_CONTAINS(answer.said(), "wrote next[8], but next has 8 elements");
            QCOMPARE(answer.lines.at(0)["messages"].size(), 1U);
            VERIFY_CONTAINS(box.kernelpad("check k.cl").said(), "writes next[8], but next has 8 elements");
        }
    }

    void whereTheNameIsUnknownBothAreGiven() {
        const Sandbox box;
        VERIFY_CONTAINS(box.run(stepping("old[i] = next[i + (t == 1)] = 1"), swapping(3)).said(),
                        "wrote old[8] or next[8]");
        VERIFY_CONTAINS(box.run(stepping("next[t == 0 ? 100000 : i] = 1"), swapping(3)).said(), "reached next[100000]");
        VERIFY_CONTAINS(box.run(stepping("next[t == 1 ? 100000 : i] = 1"), swapping(3)).said(),
                        "element 100000 of old or next");
    }

    void anImagesFormatFollowsItsCallsWhereverTheyAre() {
        const Sandbox box;
        box.write("get.h", "#define PICTURE read_only image2d_t\n#define GET(kind, p) read_image##kind(p, (int2)0).x\n"
                           "int inner(PICTURE a, PICTURE b);\n"
                           "int outer(PICTURE a, PICTURE b) { return inner(b, a); }\n"
                           "int inner(PICTURE a, PICTURE b) { return GET(i, a) * GET(ui, b); }\n"
                           "kernel void measure(PICTURE p, global int* out) { *out = get_image_width(p); }");
        const Answer answer = box.run(
            "#include \"get.h\"\nkernel void k(PICTURE p, PICTURE q, global int* out) { *out += outer(p, q); }",
            "buffers.p = { shape = [2, 1], init.fill = 7 }\nbuffers.q = { shape = [2, 1], init.fill = -3 }\n"
            "buffers.out.shape = 1\nsteps = [{ kernel = 'measure', global = 1 }, { kernel = 'k', global = 1 }]");
        VERIFY_STATUS(answer, "ok");
        COMPARE_TEXT(answer.values("out"), "[-19]");
    }
};

SUITE(VerdictsTest)
#include "verdicts_test.moc"
