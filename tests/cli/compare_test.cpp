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

    void aBaselineServesOnlyItsOwnKernel() {
        const std::string source = kernelDoing("v[i] = i;", "v[i] = i;");
        VERIFY_STATUS(command("compare", source, eightCells, "--budget 0.01 --save old.json"), "ok");
        const std::string against = "--budget 0.01 --baseline old.json";

        const Answer edited =
            command("compare", replaced(source, "= i;", "= 2 * i;"), replaced(eightCells, "8", "16"), against);
        VERIFY_STATUS(edited, "ok");
        VERIFY_CONTAINS(edited.at("/devices/0/baseline"), "median_ms");
        VERIFY_CONTAINS(edited.said(), "v was int[8], and is int[16]");

        const Answer renamed = command("compare", replaced(source, "void k", "void other"),
                                       replaced(eightCells, "'k'", "'other'"), against + " --save new.json");
        VERIFY_STATUS(renamed, "invalid");
        VERIFY_CONTAINS(renamed.said(), "another kernel: k in k.cl, and not other in k.cl");
        QVERIFY(!isFile(m_sandbox.path("new.json")));

        m_sandbox.write("namesake.cl", source);
        VERIFY_CONTAINS(m_sandbox.kernelpad("compare namesake.cl " + against).said(), "not k in namesake.cl");
    }

    void aBaselineOfVersion1Opens() {
        m_sandbox.write("one.json", R"({"status": "ok", "devices": [{"id": "pocl:0", "median_ms": 1e9,
            "median_low_ms": 1e9, "median_high_ms": 1e9, "buffers": {"v": {"mismatches": 0}}}]})");
        const std::string source = kernelDoing("v[i] = i;", "v[i] = i;");
        const std::string against = "--budget 0.01 --baseline one.json";
        COMPARE_TEXT(command("compare", source, eightCells, against).at("/devices/0/baseline/change"), "\"faster\"");
        VERIFY_CONTAINS(
            command("compare", replacedWord(source, "v", "w"), replaced(eightCells, ".v.", ".w."), against).said(),
            "another kernel: its buffers are v, and not w");
    }

    void roundingBetweenDevicesIsNamed() {
        const std::string source =
            replaced(kernelDoing("v[i] = i + 1;", "v[i] = (i + 1) * 1.00005f;"), "int*", "float*");
        const Answer answer = command("compare", source, eightCells, both + " --budget 0.01");
        VERIFY_STATUS(answer, "mismatch");
        VERIFY_CONTAINS(answer.said(), "oclgrind:0: The differences in v look like rounding");
    }

    void peaksAreMeasuredOnceAndRemembered() {
        const Strings cache{"XDG_CACHE_HOME=" + m_sandbox.path("cache").string()};
        const std::string place = "/platforms/0/devices/0/peaks/gb_per_s";
        VERIFY_CONTAINS(m_sandbox.kernelpad("devices", cache).at(place), "missing");
        const double measured = std::stod(m_sandbox.kernelpad("devices --peaks", cache).at(place));
        QVERIFY(measured > 0);
        QVERIFY(std::abs(std::stod(m_sandbox.kernelpad("devices", cache).at(place)) / measured - 1) < 1e-5);
    }
};

SUITE(CompareTest)
#include "compare_test.moc"
