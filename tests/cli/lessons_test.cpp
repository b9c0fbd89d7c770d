#include "base/process.h"
#include "support/sandbox.h"

using namespace kp;

namespace {

const Path lessons = KERNELPAD_SOURCE_DIR "/kernels/lessons";

/// "verdict: the first message", by the answer's name.
std::map<std::string, std::string> reasonsIn(const Answer& answer) {
    std::map<std::string, std::string> reasons;
    for (const nlohmann::json& line : answer.lines)
        reasons[line.value("file", "")] =
            line.value("verdict", "") + (line.at("status") == "ok" ? "" : ": " + line["messages"][0].value("text", ""));
    return reasons;
}

/// `expected` is a verdict, a colon, and words of the message.
bool isReason(const std::string& reason, const std::string& expected) {
    const std::size_t colon = expected.find(": ");
    return reason.starts_with(expected.substr(0, colon + 1)) && containsText(reason, expected.substr(colon + 2));
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheSolutionPasses_data() {
        QTest::addColumn<QString>("startFails");
        QTest::newRow("01-one-element") << "wrong values: fahrenheit";
        QTest::newRow("02-bounds-guard") << "bug: a has 10 elements";
        QTest::newRow("03-striding") << "wrong values: values[4]";
        QTest::newRow("04-two-dimensions") << "wrong values: turned";
        QTest::newRow("05-neighbours") << "wrong values: smooth";
        QTest::newRow("06-vectors") << "wrong values: faded";
        QTest::newRow("07-work-groups") << "wrong values: corrected";
        QTest::newRow("08-local-memory") << "over limit: read 24 times, and 8 would do";
        QTest::newRow("09-reduction") << "wrong values: sums";
        QTest::newRow("10-scan") << "wrong values: totals[1]";
        QTest::newRow("11-atomics") << "bug: race";
        QTest::newRow("12-tiling") << "over limit: read 1024 times, and 256 would do";
    }

    /// Each wrong answer's first line says how it must fail.
    void onlyTheSolutionPasses() {
        QFETCH(QString, startFails);
        const std::string name = QTest::currentDataTag();
        const Sandbox sandbox;
        copy(lessons / name, sandbox.path("lesson"));
        copy(Path(KERNELPAD_SOURCE_DIR "/tests/lessons") / name, sandbox.path("class"));
        for (const char* file : {"start.cl", "solution.cl"})
            copy(lessons / name / file, sandbox.path("class"));

        auto reasons = reasonsIn(sandbox.kernelpad("mark lesson class"));
        COMPARE_TEXT(reasons["solution.cl"], "pass");
        QVERIFY2(isReason(reasons["start.cl"], startFails.toStdString()), reasons["start.cl"].c_str());
        reasons.erase("solution.cl");
        reasons.erase("start.cl");
        QVERIFY(!reasons.empty());
        for (const auto& [file, reason] : reasons)
            QVERIFY2(isReason(reason, split(sandbox.read("class/" + file), '\n').at(0).substr(3)),
                     (file + ": " + reason).c_str());

        sandbox.write("lesson/start.cl", sandbox.read("lesson/solution.cl"));
        const Answer onDevice = sandbox.kernelpad("run lesson/start.cl --device portable");
        COMPARE_TEXT(onDevice.said(), "ok\n");
    }

    void noLessonIsLeftOutAbove() { QCOMPARE(std::distance(std::filesystem::directory_iterator(lessons), {}), 12); }

    void aHardCodedAnswerPassesOnlyTheTrialThatItWasCopiedFrom() {
        const Sandbox sandbox;
        copy(lessons / "10-scan", sandbox.path("lesson"));
        const std::string seen =
            sandbox.run(sandbox.read("lesson/solution.cl"), sandbox.read("lesson/start.run.toml")).values("totals");
        sandbox.write("class/copied.cl",
                      "constant int seen[] = {" + seen.substr(1, seen.size() - 2) +
                          "};\nkernel void scan(global int* values, global int* totals, local int* scratch)"
                          "{ totals[get_global_id(0)] = seen[get_global_id(0) % 8]; }");
        const Answer answer = sandbox.kernelpad("mark lesson class");
        COMPARE_TEXT(answer.at("/passed"), "1");
        VERIFY_CONTAINS(answer.said(), "note:2: Work-item 1 writes totals[1] here.");
        VERIFY_CONTAINS(answer.at("/summary"), "Trial 2 of 4 (group = 1, groups = 3, seed = 2) fails: some values");
        QCOMPARE(answer.exitCode, 1);
    }

    void aRaceFailsThoughItsValuesAreRight() {
        const Sandbox sandbox;
        copy(lessons / "11-atomics", sandbox.path("lesson"));
        sandbox.write("class/racy.cl", replaced(sandbox.read("lesson/start.cl"), "// This loses counts.", ""));
        const Answer answer = sandbox.kernelpad("mark lesson class");
        VERIFY_STATUS(answer, "fault");
        VERIFY_CONTAINS(answer.at("/summary"), "only by luck");
        COMPARE_TEXT(answer.at("/messages/0/line"), "9");
        VERIFY_CONTAINS(answer.at("/messages/0/file"), "class/racy.cl");
    }
};

SUITE(LessonsTest)
#include "lessons_test.moc"
