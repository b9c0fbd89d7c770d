#include "base/lists.h"
#include "jobs/run/inspect.h"
#include "setup/follow_source.h"
#include "setup/guessing/inference.h"
#include "setup/program_source.h"
#include "support/sandbox.h"

using namespace kp;

class InferenceTest : public QObject {
    Q_OBJECT

    std::shared_ptr<const Analysis> analysisOf(const std::string& text) {
        const Project project{m_sandbox.path("k.cl"), text};
        ProgramSource source = programSourceOf(project);
        return analyseProject(m_analyser, project, source, nullptr, true, {});
    }

    void fit(LiveSetup& live, const std::string& text) {
        const auto analysis = analysisOf(text);
        followSource(live, analysis->kernels);
        live.setup = completed(live.setup, *analysis);
    }

    const std::string m_textbook = readText(KERNELPAD_SOURCE_DIR "/tests/setup/textbook.cl");
    Sandbox m_sandbox;
    AnalyserClient m_analyser;

private slots:
    void textbookKernelsRunInBounds_data() {
        QTest::addColumn<QString>("guess");
        const std::initializer_list<std::pair<const char*, const char*>> cases{
            {"saxpy", "x[n] at random; y[n] at random"},
            {"unguarded", "b[n] as zeros"},
            {"strided", "a[length]"},
            {"pairs", "in[2 * n]"},
            {"vectors", "out[4 * n]"},
            {"gather", "table[256]"},
            {"matvec", "m[cols × rows] at random; v[cols] at random; out[rows]"},
            {"gemm", "A[M × K] at random; B[K × N] at random; C[M × N]"},
            {"tiled", "local size 8 × 8"},
            {"transpose", "in[width × height] at random; out[height × width]"},
            {"transpose_tiled", "out[height × width]"},
            {"stencil", "offset 1"},
            {"jacobi", "next[nx × ny]"},
            {"laplace3d", "u[nx × ny × nz]"},
            {"reduce", "sums[ceil(n / 256)]"},
            {"reduce_fixed", "local size 64"},
            {"histogram", "counts[256] as zeros"},
            {"binned", "counts[64] as zeros"},
            {"convolve", "weights[25]"},
            {"grey", "rgb[3 * width × height]"},
            {"invert", "in[width × height] at random"},
            {"pull", "force[count]"}};
        for (const auto& [kernel, guess] : cases)
            QTest::newRow(kernel) << guess;
    }

    void textbookKernelsRunInBounds() {
        QFETCH(QString, guess);
        // The simulator reports every access outside a buffer, reads too.
        const Answer answer =
            m_sandbox.run(m_textbook, "", std::string("--device oclgrind --kernel ") + QTest::currentDataTag());
        VERIFY_STATUS(answer, "ok");
        VERIFY_CONTAINS(answer.said(), guess.toStdString());
    }

    void aGroupFillsItsTile() {
        const std::string tile = "kernel void k(global int* v) { local int t[SIDE][SIDE];"
                                 " t[get_local_id(1)][get_local_id(0)] = 1; barrier(CLK_LOCAL_MEM_FENCE);"
                                 " v[get_global_id(1) * get_global_size(0) + get_global_id(0)] = t[SIDE - 1][0]; }";
        const auto groupOf = [&](const std::string& side, const Setup& own) {
            return completed(own, *analysisOf("#define SIDE " + side + "\n" + tile)).steps.at(0).local.terms;
        };
        QCOMPARE(groupOf("32", {}), (Strings{"32", "32"}));
        QCOMPARE(groupOf("8", {.defines = {{"PASSES", {"4"}}, {"SIDE", {"8"}}}}), (Strings{"SIDE", "SIDE"}));
    }

    void aClampedHeightIsASize() {
        const auto analysis = analysisOf("kernel void k(global const int* a, global int* b, int w, int h) {"
                                         " int x = get_global_id(0), y = get_global_id(1);"
                                         " b[y * w + x] = a[min(y + 1, h - 1) * w + x]; }");
        QCOMPARE(completed({}, *analysis).steps.at(0).global.terms, (Strings{"w", "h"}));
    }

    void aSetConstantCarriesTheRest() {
        const Answer answer = m_sandbox.run(m_textbook, "", "--kernel gemm --set M=5 --set N=3");
        VERIFY_STATUS(answer, "ok");
        COMPARE_TEXT(answer.at("/buffers/C/shape"), "[5,3]");
        VERIFY_STATUS(m_sandbox.run(m_textbook, "", "--kernel gemm --set Q=5"), "invalid");
    }

    void theUsersOwnDataSetsTheSizes() {
        const Setup own{.buffers = {{.name = "x", .init = {Data::Kind::Values, {"1", "2", "3"}}}}};
        VERIFY_CONTAINS(describeGuesses(completed(own, *analysisOf(m_textbook), "saxpy")), "n = 3");
    }

    void readsAndWritesAreFollowedThroughPointers() {
        const auto analysis =
            analysisOf("void set(global int* p) { *p = 1; }\n"
                       "kernel void k(global int* in, global int* out, global const int* cast, global int* idle) {"
                       " global int* q = out + in[0]; set(q); ((global int*)cast)[0] = 2; }");
        const auto use = [](const Parameter& p) { return std::string(p.isRead ? "r" : "") + (p.isWritten ? "w" : ""); };
        QCOMPARE(mapped(analysis->kernels.at(0).parameters, use), (Strings{"r", "w", "w", ""}));
    }

    void whatTheUserSetSurvivesEdits() {
        LiveSetup live;
        fit(live, "kernel void k(global float* a, float gain) { a[get_global_id(0)] *= gain; }");
        QVERIFY(isAllGuessed(live.setup));
        put(live.setup.constants, "gain", "7");
        findNamed(live.setup.buffers, "a")->init = {Data::Kind::Fill, {"i"}};

        fit(live, "kernel void k(global float* data, float gain) { data[get_global_id(0)] *= gain; }");
        fit(live, "kernel void scale(global float* data, float gain) { data[get_global_id(0)] *= gain; }");
        fit(live, "kernel void scale(global float* data) { data[get_global_id(0)] *= 2; }");
        fit(live, "kernel void other(global int* v) { v[0] = 1; }");
        QCOMPARE(namesOf(live.setup.buffers), Strings{"v"});
        fit(live, "kernel void scale(int extra, global float* data, float gain) { data[get_global_id(0)] *= gain; }");
        QCOMPARE(findNamed(live.setup.buffers, "data")->init.terms, Strings{"i"});
        COMPARE_TEXT(findNamed(live.setup.constants, "gain")->value.text, "7");
        QVERIFY(findNamed(live.setup.constants, "extra")->guessed);
    }
};

SUITE(InferenceTest)
#include "inference_test.moc"
