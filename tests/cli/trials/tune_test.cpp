#include "support/sandbox.h"

using namespace kp;

namespace {

const std::string counting = "kernel void k(global int* v) { v[get_global_id(0)] = get_global_id(0); }";
const std::string eightInts = "buffers.v.shape = 8\nsteps = [{ kernel = 'k', global = 8 }]\n";
const std::string inAndOut = "defines.MODE = 0\nsweep.MODE = [0, 1]\nsteps = [{ kernel = 'k', global = 8 }]\n"
                             "buffers.in = { shape = 8, init.fill = 'i + 1' }\n";

std::string overInAndOut(std::string_view body) {
    return fmt::format("kernel void k(global const float* in, global float* out) {{ int i = get_global_id(0); {} }}",
                       body);
}

std::string statusesOf(const Answer& answer) {
    Strings statuses;
    for (const nlohmann::json& configuration : answer.lines.at(0).at("configurations"))
        statuses.push_back(configuration.at("status"));
    return join(statuses, " ");
}

std::size_t timesSaid(const Answer& answer, std::string_view part) {
    return std::ranges::count_if(split(answer.said(), '\n'), [&](auto& line) { return containsText(line, part); });
}

} // namespace

class TuneTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Answer tune(const std::string& source, const std::string& toml, const std::string& options = {}) {
        m_sandbox.write("k.cl", source);
        m_sandbox.write("k.run.toml", toml);
        return m_sandbox.kernelpad("tune k.cl " + options);
    }

private slots:
    void aSweepOutlivesEveryKindOfFailure() {
        const Answer answer = tune(
            R"(kernel void k(volatile global int* v) {
    size_t i = get_global_id(0);
    v[MODE == 2 ? i << 34 : i] = MODE == 1 ? 0 : i;
    while (MODE == 4 && v[i] >= 0) {}
#if MODE == 3
#error no such mode
#endif
})",
            eightInts +
                "defines.MODE = 1\nexpect.v.fill = 'i'\nsweep = { MODE = [1, 0, 2, 3, 4, 5], where = ['MODE != 5'] }",
            "--jobs 1 --timeout 15");
        VERIFY_STATUS(answer, "ok");
        COMPARE_TEXT(statusesOf(answer), "mismatch ok crashed build-error timeout");
        COMPARE_TEXT(answer.at("/best/MODE"), "0");
        VERIFY_CONTAINS(answer.at("/configurations/3/reason"), "no such mode");
    }

    void withoutASweepLocalSizesAreHeldAgainstTheSetupsOwn() {
        const Answer answer = tune("kernel void k(global int* v) { v[get_global_id(0)] = get_local_size(0) > 2; }",
                                   "buffers.v.shape = 6\nsteps = [{ kernel = 'k', global = 6, local = 3 }]");
        COMPARE_TEXT(statusesOf(answer), "mismatch mismatch ok ok");
        COMPARE_TEXT(answer.at("/configurations/3/values"), R"({"local":6})");
    }

    void aBudgetSamplesAHugeSpace() {
        std::string toml = eightInts + "expect.v.fill = 'i'\n";
        for (const char name : std::string("ABCDEFGH"))
            toml += fmt::format("constants.{0} = 0\nsweep.{0} = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\n", name);
        VERIFY_CONTAINS(tune(counting, toml).said(), "time budget");
        const Answer answer = m_sandbox.kernelpad("tune k.cl --budget 0.001");
        VERIFY_STATUS(answer, "ok");
        QVERIFY(answer.lines.at(0).at("configurations").size() < 100);
    }

    void aMisspeltSweepIsRefused() {
        const Answer answer = tune(counting, eightInts + "defines.TILE = 1\nsweep.TILES = [1, 2]");
        VERIFY_STATUS(answer, "invalid");
        VERIFY_CONTAINS(answer.said(), "Did you mean 'TILE'?");
    }

    void everyChangedByteCounts_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("reason");
        QTest::newRow("pointer in an array") << "global float* all[] = {out}; all[0][i] = in[i] + MODE;"
                                             << "out[0] is 2, not 1";
        QTest::newRow("pointer in a struct") << "struct { global float* to; } s = {out}; s.to[i] = in[i] + MODE;"
                                             << "out[0] is 2, not 1";
        QTest::newRow("an input") << "out[i] = in[i]; if (MODE) ((global float*)in)[i] = 0;"
                                  << "in[0] is 0, not 1";
    }

    void everyChangedByteCounts() {
        QFETCH(QString, body);
        QFETCH(QString, reason);
        const Answer answer = tune(overInAndOut(body.toStdString()), inAndOut + "buffers.out.shape = 8");
        COMPARE_TEXT(statusesOf(answer), "ok mismatch");
        VERIFY_CONTAINS(answer.at("/configurations/1/reason"), reason.toStdString());
        COMPARE_TEXT(answer.at("/best"), R"({"MODE":0})");
        COMPARE_TEXT(answer.at("/verified"), "true");
    }

    void whatCannotBeVerifiedHasNoWinner_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("setup");
        QTest::addColumn<QString>("cause");
        const QString plain = "buffers.out.shape = 8\n";
        QTest::newRow("size") << "out[i] = in[i];"
                              << "buffers.out.shape = '8 + MODE'"
                              << "its size or type follows";
        QTest::newRow("zeros") << "out[i] = 0;"
                               << "buffers.out = { shape = 8, init.fill = 3 }"
                               << "nothing but zeros";
        QTest::newRow("untouched") << "" << plain << "nothing but zeros";
        QTest::newRow("NaN") << "out[i] = i ? sqrt(-in[i]) : 1;" << plain << "mostly NaN";
        QTest::newRow("uniform") << "out[i] = 7;" << plain << "the same in every element";
        QTest::newRow("tiny change") << "out[i] += 1e-6f;"
                                     << "buffers.out = { shape = 8, init.fill = 'i + 1' }"
                                     << "does nothing would pass";
        QTest::newRow("expects its start") << "" << plain + "expect.out.fill = 0"
                                           << "does nothing would pass";
        QTest::newRow("expects zeros by accident")
            << "out[i] = 0;"
            << "buffers.out = { shape = 8, init.fill = 3 }\nbuffers.b.shape = 8\nexpect.out.buffer = 'b'"
            << "nothing but zeros";
    }

    void whatCannotBeVerifiedHasNoWinner() {
        QFETCH(QString, body);
        QFETCH(QString, setup);
        QFETCH(QString, cause);
        const Answer answer = tune(overInAndOut(body.toStdString()), inAndOut + setup.toStdString());
        COMPARE_TEXT(statusesOf(answer), "ok ok");
        COMPARE_TEXT(answer.at("/best"), "null");
        COMPARE_TEXT(answer.at("/verified"), "false");
        COMPARE_TEXT(answer.at("/configurations/0/verified"), "false");
        COMPARE_TEXT(answer.at("/unverified"), R"(["out"])");
        VERIFY_CONTAINS(answer.at("/quickest"), "MODE");
        QCOMPARE(timesSaid(answer, cause.toStdString()), std::size_t{1});
    }

    void theTextNamesNoWinnerEither() {
        tune(overInAndOut("out[i] = 7;"), inAndOut + "buffers.out.shape = 8");
        const std::string program = QCoreApplication::applicationDirPath().toStdString() + "/kernelpad";
        const std::string text = m_sandbox.execute(program, {"tune", "k.cl"}).output;
        VERIFY_CONTAINS(text, "no winner, as out cannot be verified");
        QVERIFY2(!containsText(text, " ok ") && !containsText(text, "best"), text.c_str());
    }

    void inputsMayFollowTheSweep() {
        const Answer answer =
            tune(overInAndOut("out[i] = in[i << MODE];"),
                 replaced(inAndOut, "shape = 8, init.fill = 'i + 1'", "shape = '8 << MODE', init.fill = 'i >> MODE'") +
                     "buffers.out.shape = 8");
        COMPARE_TEXT(statusesOf(answer), "ok ok");
        COMPARE_TEXT(answer.at("/verified"), "true");
    }

    void vectorWidthsAreVerifiedByTheirLanes() {
        const Answer answer =
            tune(R"(#define JOIN(a, b) a##b
#define VECTOR(n) JOIN(float, n)
#define float1 float
kernel void k(global VECTOR(WIDTH)* v) { v[get_global_id(0)] *= WIDTH == 8 && get_global_id(0) == 1 ? 3 : 2; })",
                 "defines.WIDTH = 4\nbuffers.v = { shape = ['24 / WIDTH', 2], init.random = [1, 2] }\n"
                 "steps = [{ kernel = 'k', global = '48 / WIDTH' }]\nsweep.WIDTH = [1, 2, 3, 4, 8]");
        COMPARE_TEXT(statusesOf(answer), "ok ok ok ok mismatch");
        VERIFY_CONTAINS(answer.at("/configurations/4/reason"), "8 of 48 values differ");
        COMPARE_TEXT(answer.at("/verified"), "true");
    }

    void aNoteIsSaidOnceWithTheWidestTolerance() {
        const std::string setup = replaced(inAndOut, "[0, 1]", "[0, 5, 50, 9]") + "buffers.out.shape = 8\n";
        const std::string source = overInAndOut("out[i] = in[i] * (1 + MODE * 1e-5f);");
        const Answer answer = tune(source, setup + "expect.out.fill = 'in(i)'");
        COMPARE_TEXT(statusesOf(answer), "ok mismatch mismatch mismatch");
        QCOMPARE(timesSaid(answer, "rounding"), std::size_t{1});
        const std::string said = answer.said();
        const std::string offered =
            said.substr(said.find("rtol = "), said.find(".\n", said.find("rtol = ")) - said.find("rtol = "));
        COMPARE_TEXT(statusesOf(tune(source, setup + "expect.out = { fill = 'in(i)', " + offered + " }")),
                     "ok ok ok ok");
        QCOMPARE(timesSaid(tune(source, setup), "rounding"), std::size_t{1});
    }

    void aNaNIsAnnouncedOnce() {
        const Answer answer =
            tune(overInAndOut("out[i] = sqrt(in[i] - 2 - MODE);"), inAndOut + "buffers.out.shape = 8");
        QCOMPARE(timesSaid(answer, "The run made"), std::size_t{1});
    }

    void aValueThatTheSourceOverridesIsRefused() {
        const std::string setup = inAndOut + "buffers.out.shape = 8";
        m_sandbox.write("mode.h", "// Sizes\n  #  define MODE 1 // quick\n");
        const Answer swept = tune("#include \"mode.h\"\n" + overInAndOut("out[i] = in[i] + MODE;"), setup);
        VERIFY_STATUS(swept, "invalid");
        VERIFY_CONTAINS(swept.said(), "error:2: mode.h defines MODE itself");
        for (const char* command : {"run k.cl --set MODE=2", "compare k.cl --define MODE=2", "check k.cl --set MODE=2"})
            VERIFY_CONTAINS(m_sandbox.kernelpad(command).said(), "mode.h defines MODE itself");
        VERIFY_STATUS(m_sandbox.kernelpad("run k.cl --define MODE=1"), "ok");
    }

    void aConstantIsNoMacro() {
        const std::string source = "#ifndef MODE\n#define MODE 0\n#endif\n" + overInAndOut("out[i] = in[i] + MODE;");
        const Answer answer = tune(source, replaced(inAndOut, "defines", "constants") + "buffers.out.shape = 8");
        VERIFY_STATUS(answer, "invalid");
        VERIFY_CONTAINS(answer.said(), "error:2: k.cl defines MODE itself, and a constant does not reach");
    }

    void aDefineThatDoesNotCountIsLeftAlone() {
        const Answer answer = tune("#if !defined(MODE)\n#define MODE 0\n#endif\n/*\n#define MODE 0\n*/\n"
                                   "#if MODE > 0\n#undef MODE\n#define MODE 5\n#endif\n" +
                                       overInAndOut("out[i] = in[i] + MODE;"),
                                   inAndOut + "buffers.out.shape = 8");
        COMPARE_TEXT(statusesOf(answer), "ok mismatch");
    }

    void aNameThatNothingUsesIsPointedOut() {
        const Answer answer = tune("// MODE\n" + overInAndOut("out[i] = in[i];"), inAndOut + "buffers.out.shape = 8");
        QCOMPARE(timesSaid(answer, "Neither the source nor the setup uses MODE"), std::size_t{1});
        VERIFY_CONTAINS(m_sandbox.kernelpad("run k.cl --set MODE=3").said(), "nor the setup uses MODE");
    }
};

SUITE(TuneTest)
#include "tune_test.moc"
