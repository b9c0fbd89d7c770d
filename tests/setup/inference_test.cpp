#include "base/lists.h"
#include "jobs/run/inspect.h"
#include "setup/file/setup_file.h"
#include "setup/follow_source.h"
#include "setup/guessing/inference.h"
#include "setup/local_size.h"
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
    const std::string m_awkward = readText(KERNELPAD_SOURCE_DIR "/tests/setup/awkward.cl");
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
            {"tiled", "global size n × n; local size 8 × 8"},
            {"transpose", "in[width × height] at random; out[height × width]"},
            {"transpose_tiled", "out[height × width]"},
            {"stencil", "offset 1"},
            {"jacobi", "next[nx × ny]"},
            {"laplace3d", "u[nx × ny × nz]"},
            {"reduce", "scratch = group; in[n] at random; sums[ceil(n / group)]"},
            {"reduce_fixed", "group = 64"},
            {"histogram", "counts[256] as zeros"},
            {"binned", "counts[bins] as zeros"},
            {"convolve", "weights[(2 * radius + 1) × (2 * radius + 1)]"},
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

    void awkwardKernelsPassCheckWithResults_data() {
        QTest::addColumn<QString>("guess");
        const std::initializer_list<std::pair<const char*, const char*>> cases{
            {"vector_size", "size = size_x, size_y; in[size_x × size_y]"},
            {"vector_guard", "out[grid_x × grid_y × grid_z]"},
            {"struct_size", "f_pitch = f_dims_0"},
            {"struct_pointer", "f[1] as 2, f_dims_0, f_dims_1, f_pitch"},
            {"last_row", "out[across × down]"},
            {"fixed_rows", "global size 40 × height"},
            {"reversed", "global size 40;"},
            {"flat_ids", "global size w * h"},
            {"total_count", "n = width * height"},
            {"below_pivot", "k = 1"},
            {"halo", "group = 32"},
            {"apron", "tile = (group_x + 2 * radius) * (group_y + 2 * radius)"},
            {"row_groups", "local size group × 1"},
            {"one_group", "global size group"},
            {"scan", "count = 2 * group"},
            {"one_item", "global size 1;"},
            {"sparse", "rows[n + 1] as 4 * i"},
            {"scatter", "to[n] as i"},
            {"compact", "limit = 0.5"},
            {"rescale", "minValue = 0.1"},
            {"enlarge", "out[2 * width × 2 * height]"},
            {"through_pointers", "in[w × (height + 5)]"}};
        for (const auto& [kernel, guess] : cases)
            QTest::newRow(kernel) << guess;
    }

    void awkwardKernelsPassCheckWithResults() {
        QFETCH(QString, guess);
        m_sandbox.write("awkward.cl", m_awkward);
        const Answer answer = m_sandbox.kernelpad(std::string("check awkward.cl --kernel ") + QTest::currentDataTag());
        VERIFY_STATUS(answer, "ok");
        VERIFY_CONTAINS(answer.said(), guess.toStdString());
        const auto results = nlohmann::json::parse(answer.values("out"));
        QVERIFY(std::ranges::all_of(results, [](const auto& value) { return value.is_number(); }));
        QVERIFY(std::ranges::any_of(results, [](const auto& value) { return value != 0; }));
    }

    void aGuessDoesNotHideARace() {
        m_sandbox.write("race.cl", "kernel void k(global const int* v, global int* total, global int* tally) {"
                                   " if (get_local_id(0) == 0) total[0] += v[get_global_id(0)];\n"
                                   " tally[v[get_global_id(0)]]++; }");
        const Answer answer = m_sandbox.kernelpad("check race.cl");
        VERIFY_STATUS(answer, "fault");
        VERIFY_CONTAINS(answer.said(), "total[0]");
        VERIFY_CONTAINS(answer.said(), "s tally[");
    }

    void aSavedSetupKeepsItsRelations_data() {
        QTest::addColumn<QString>("local");
        QTest::addColumn<QString>("options");
        QTest::newRow("reduce") << "512"
                                << "--set n=2048";
        QTest::newRow("reduce") << "16"
                                << "";
        QTest::newRow("apron") << "32 8"
                               << "--set radius=5 --set w=32 --set h=16";
        QTest::newRow("scan") << "128"
                              << "";
        QTest::newRow("struct_pointer") << ""
                                        << "--set f_dims_0=100 --set f_dims_1=70";
        QTest::newRow("convolve") << ""
                                  << "--set radius=4 --set h=5";
        QTest::newRow("sparse") << ""
                                << "--set n=3000";
    }

    void aSavedSetupKeepsItsRelations() {
        QFETCH(QString, local);
        QFETCH(QString, options);
        const std::string source = m_textbook + m_awkward;
        Setup reopened =
            parseSetup(setupText(completed({}, *analysisOf(source), QTest::currentDataTag())), "k.run.toml");
        setLocalSize(reopened, *reopened.steps.at(0).launch(), {splitWords(local.toStdString())});
        VERIFY_STATUS(Sandbox().run(source, setupText(reopened), "--device oclgrind " + options.toStdString()), "ok");
    }

    void aDefineThatFixesASizeIsNamed() {
        const auto analysis = analysisOf("#define COUNT 1000\nkernel void k(global int* v) {"
                                         " if (get_global_id(0) < COUNT) v[get_global_id(0)] = 1; }");
        VERIFY_CONTAINS(describeGuesses(completed({.defines = {{"COUNT", {"1000"}}}}, *analysis)),
                        "global size COUNT; v[COUNT]");
    }

    void guessingAgainChangesNothing() {
        const auto analysis = analysisOf(m_textbook + m_awkward);
        for (const Signature& kernel : analysis->kernels) {
            const Setup first = completed({}, *analysis, kernel.name);
            QVERIFY2(isAllGuessed(first), kernel.name.c_str());
            COMPARE_TEXT(describeGuesses(completed(first, *analysis)), describeGuesses(first));
        }
    }

    void aGroupFillsItsTile() {
        const std::string tile = "kernel void k(global int* v) { local int t[SIDE][SIDE];"
                                 " t[get_local_id(1)][get_local_id(0)] = 1; barrier(CLK_LOCAL_MEM_FENCE);"
                                 " v[get_global_id(1) * get_global_size(0) + get_global_id(0)] = t[SIDE - 1][0]; }";
        const auto groupOf = [&](const std::string& side, const Setup& own) {
            return completed(own, *analysisOf("#define SIDE " + side + "\n" + tile)).steps.at(0).launch()->local.terms;
        };
        VERIFY_CONTAINS(describeGuesses(completed({}, *analysisOf("#define SIDE 32\n" + tile))),
                        "group_x = 32; group_y = 32");
        QCOMPARE(groupOf("8", {.defines = {{"PASSES", {"4"}}, {"SIDE", {"8"}}}}), (Strings{"SIDE", "SIDE"}));
    }

    void aClampedHeightIsASize() {
        const auto analysis = analysisOf("kernel void k(global const int* a, global int* b, int w, int h) {"
                                         " int x = get_global_id(0), y = get_global_id(1);"
                                         " b[y * w + x] = a[min(y + 1, h - 1) * w + x]; }");
        QCOMPARE(completed({}, *analysis).steps.at(0).launch()->global.terms, (Strings{"w", "h"}));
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
