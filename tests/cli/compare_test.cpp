#include "support/sandbox.h"

using namespace kp;

namespace {

/// `onPocl` and `elsewhere` are statements about v[i].
std::string kernelDoing(const char* onPocl, const char* elsewhere) {
    return fmt::format("kernel void k(global int* v) {{ size_t i = get_global_id(0);\n"
                       "#ifdef POCL_DEVICE_ADDRESS_BITS\n{}\n#else\n{}\n#endif\n}}",
                       onPocl, elsewhere);
}

const std::string eightCells = "buffers.v.shape = 8\nsteps = [{ kernel = 'k', global = 8 }]\n";
const std::string both = "--device pthread --device oclgrind";

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Answer command(const std::string& name, const std::string& source, const std::string& toml,
                   const std::string& options = {}) {
        m_sandbox.write("k.cl", source);
        m_sandbox.write("k.run.toml", toml);
        return m_sandbox.kernelpad(name + " k.cl " + options);
    }

    static std::string statusesOf(const Answer& answer) {
        Strings statuses;
        for (const nlohmann::json& configuration : answer.lines.at(0).at("configurations"))
            statuses.push_back(configuration.at("status"));
        return join(statuses, " ");
    }

private slots:
    void saysWhereAndHowFarDevicesDiffer() {
        const Answer answer = command("compare", kernelDoing("v[i] = i;", "v[i] = i < 5 ? i : 0;"), eightCells, both);
        VERIFY_STATUS(answer, "mismatch");
        COMPARE_TEXT(answer.at("/devices/1/buffers/v/mismatches"), "3");
        COMPARE_TEXT(answer.at("/devices/1/buffers/v/first_index"), "5");
        COMPARE_TEXT(answer.at("/devices/1/buffers/v/max_abs"), "7.0");
        COMPARE_TEXT(answer.at("/devices/1/buffers/v/max_abs_index"), "7");
        COMPARE_TEXT(answer.at("/devices/1/simulated"), "true");
        COMPARE_TEXT(answer.at("/devices/1/speed_up"), "null");
    }

    void aWriteToAnInputIsADifferenceToo() {
        const std::string source = replaced(kernelDoing("((global int*)v)[i] = 1;", ""), "k(global", "k(global const");
        COMPARE_TEXT(command("compare", source, eightCells, both).at("/devices/1/buffers/v/mismatches"), "8");
    }

    void aCrashLeavesTheOtherDevices() {
        const Answer answer = command("compare", kernelDoing("v[i << 34] = 1;", "v[i] = i;"), eightCells, both);
        VERIFY_STATUS(answer, "crashed");
        COMPARE_TEXT(answer.at("/devices/1/status"), "\"ok\"");
        COMPARE_TEXT(answer.at("/devices/1/reference"), "true");
    }

    void everyRepeatStartsFromTheInputs() {
        // A repeat that saw the last one's results would write out of bounds.
        const Answer answer = command(
            "compare", "kernel void k(global int* v) { size_t i = get_global_id(0); v[v[i] == 0 ? i : 8] += 1; }",
            eightCells + "expect.v.fill = 1");
        VERIFY_STATUS(answer, "ok");
        QVERIFY(std::stoi(answer.at("/devices/0/samples")) >= 3);
    }

    void savedTextStaysText() {
        const Answer answer = command("compare", kernelDoing("v[i] = i;", "#error =1+1 | <b>*x*"), eightCells,
                                      both + " --save c.csv --save c.md --save c.json");
        VERIFY_STATUS(answer, "build-error");
        VERIFY_CONTAINS(m_sandbox.read("c.csv"), "Messages,,\"'=1+1 | <b>*x*\"");
        VERIFY_CONTAINS(m_sandbox.read("c.md"), R"(=1+1 \| \<b\>\*x\*)");
        COMPARE_TEXT(nlohmann::json::parse(m_sandbox.read("c.json")).at("status").get<std::string>(), "build-error");
        VERIFY_STATUS(m_sandbox.kernelpad("compare k.cl --save c.xls"), "invalid");
    }

    void holdsTimesAgainstABaseline() {
        VERIFY_STATUS(command("compare", kernelDoing("v[i] = i;", "v[i] = i;"), eightCells, "--save old.json"), "ok");
        nlohmann::json old = nlohmann::json::parse(m_sandbox.read("old.json"));
        for (const char* field : {"median_ms", "median_low_ms", "median_high_ms"})
            old["devices"][0][field] = 1e9;
        m_sandbox.write("old.json", old.dump());
        COMPARE_TEXT(m_sandbox.kernelpad("compare k.cl --baseline old.json").at("/devices/0/baseline/change"),
                     "\"faster\"");
        VERIFY_STATUS(m_sandbox.kernelpad("compare k.cl --baseline k.cl"), "invalid");
    }

    void peaksAreMeasuredOnceAndRemembered() {
        const Strings cache{"XDG_CACHE_HOME=" + m_sandbox.path("cache").string()};
        const std::string place = "/platforms/0/devices/0/peaks/gb_per_s";
        VERIFY_CONTAINS(m_sandbox.kernelpad("devices", cache).at(place), "missing");
        const double measured = std::stod(m_sandbox.kernelpad("devices --peaks", cache).at(place));
        QVERIFY(measured > 0);
        QVERIFY(std::abs(std::stod(m_sandbox.kernelpad("devices", cache).at(place)) / measured - 1) < 1e-5);
    }

    void aSweepOutlivesEveryKindOfFailure() {
        const Answer answer = command(
            "tune", R"(kernel void k(volatile global int* v) {
    size_t i = get_global_id(0);
    v[MODE == 2 ? i << 34 : i] = MODE == 1 ? 0 : i;
    while (MODE == 4 && v[i] >= 0) {}
#if MODE == 3
#error no such mode
#endif
})",
            eightCells +
                "defines.MODE = 1\nexpect.v.fill = 'i'\nsweep = { MODE = [1, 0, 2, 3, 4, 5], where = ['MODE != 5'] }",
            "--jobs 1 --timeout 15");
        VERIFY_STATUS(answer, "ok");
        COMPARE_TEXT(statusesOf(answer), "mismatch ok crashed build-error timeout");
        COMPARE_TEXT(answer.at("/best/MODE"), "0");
        VERIFY_CONTAINS(answer.at("/configurations/3/reason"), "no such mode");
    }

    void withoutASweepLocalSizesAreHeldAgainstTheSetupsOwn() {
        const Answer answer =
            command("tune", "kernel void k(global int* v) { v[get_global_id(0)] = get_local_size(0) > 2; }",
                    "buffers.v.shape = 6\nsteps = [{ kernel = 'k', global = 6, local = 3 }]");
        COMPARE_TEXT(statusesOf(answer), "mismatch mismatch ok ok");
        COMPARE_TEXT(answer.at("/configurations/3/values"), R"({"local":6})");
    }

    void resultsOfAnotherShapeCannotWin() {
        const Answer answer = command(
            "tune", "kernel void k(global int* v) { v[get_global_id(0)] = 1; }",
            "constants.n = 8\nbuffers.v.shape = 'n'\nsteps = [{ kernel = 'k', global = 'n' }]\nsweep.n = [1, 8]");
        COMPARE_TEXT(statusesOf(answer), "invalid ok");
    }

    void aBudgetSamplesAHugeSpace() {
        std::string toml = eightCells + "expect.v.fill = 'i'\n";
        for (const char name : std::string("ABCDEFGH"))
            toml += fmt::format("constants.{0} = 0\nsweep.{0} = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\n", name);
        VERIFY_CONTAINS(command("tune", kernelDoing("v[i] = i;", "v[i] = i;"), toml).said(), "time budget");
        const Answer answer = m_sandbox.kernelpad("tune k.cl --budget 0.001");
        VERIFY_STATUS(answer, "ok");
        QVERIFY(answer.lines.at(0).at("configurations").size() < 100);
    }

    void aMisspeltSweepIsRefused() {
        const Answer answer =
            command("tune", kernelDoing("v[i] = i;", ""), eightCells + "defines.TILE = 1\nsweep.TILES = [1, 2]");
        VERIFY_STATUS(answer, "invalid");
        VERIFY_CONTAINS(answer.said(), "Did you mean 'TILE'?");
    }
};

SUITE(CompareTest)
#include "compare_test.moc"
