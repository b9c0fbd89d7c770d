#include "base/lists.h"
#include "jobs/run/run_job.h"
#include "support/sandbox.h"
#include "workers/remote_elements.h"

using namespace kp;

class RunJobTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    AnalyserClient m_analyser;
    DeviceLink m_device{chooseDevices(listDrivers(installedDrivers(false)), {"portable"}).front(), nullptr};

    RunJob jobFor(std::string_view source, std::string_view setup, RunJob::Options options = {}) {
        m_box.write("k.run.toml", setup);
        return {m_analyser, m_device, loadProject(m_box.write("k.cl", source)), std::move(options)};
    }

    static int firstValueOf(const Outcome& outcome) {
        return loadAs<int>(RemoteElements(outcome.runner, *outcome.plan, 0, Role::Present).read({0, 1}).data());
    }

    /// For each parameter: "r" if it is read, then "w" if it is written.
    std::string usageIn(const std::string& declarations, const std::string& body) {
        const std::string text = declarations + "\nkernel void k(global int* a, global int* b) { " + body + " }";
        const auto analysis = m_analyser.analyse(
            {.source = {.main = {"/k.cl", text}, .options = {"-cl-std=CL2.0"}}, .withSketches = true}, {});
        const auto use = [](const Parameter& p) { return std::string(p.isRead ? "r" : "") + (p.isWritten ? "w" : ""); };
        return hasErrors(analysis->diagnostics) ? analysis->diagnostics.front().text
                                                : join(mapped(analysis->kernels.at(0).parameters, use), ",");
    }

private slots:
    void programVariablesStartAfreshInEveryRunFromInit() {
        for (const char* source : {"global int n = 5; kernel void k(global int* v) { *v = ++n; }",
                                   "int next(void) { static global int n[2] = {5}; return ++n[0]; }\n"
                                   "kernel void k(global int* v) { *v = next(); }"}) {
            RunJob job = jobFor(source, "options = '-cl-std=CL2.0'\nbuffers.v.shape = 1\n"
                                        "steps = [{ kernel = 'k', global = 1, repeat = 2 }]");
            QVERIFY(job.prepare());
            job.run();
            job.run();
            QCOMPARE(firstValueOf(job.outcome()), 7);
            job.run({.from = Run::From::Present});
            QCOMPARE(firstValueOf(job.outcome()), 9);
            QVERIFY(!job.measure(Seconds(0)).value().usesHostClock);
            QCOMPARE(firstValueOf(job.outcome()), 7);
        }
    }

    void aProgramWithoutThemIsNotBuiltAgain() {
        RunJob job = jobFor("constant int table[2] = {1, 2}; const sampler_t how = CLK_FILTER_NEAREST;\n"
                            "global const int fixed[1] = {3};\n"
                            "kernel void k(global int* v) { local int t[2]; constant int c = 1; t[0] = c; *v = t[0]; }",
                            "options = '-cl-std=CL2.0'\nbuffers.v.shape = 1\nsteps = [{ kernel = 'k', global = 1 }]");
        QVERIFY(job.prepare());
        QVERIFY(!job.outcome().plan->hasProgramVariables);
    }

    void aNaNIsALinkAndComesAfterTheFirstResults() {
        std::optional<Messages> atFirst;
        const auto progress = [&](RunJob::Stage stage, const Outcome& outcome) {
            if (stage == RunJob::Stage::Ran)
                atFirst = outcome.messages;
        };
        RunJob job =
            jobFor("kernel void k(global float* v) { v[2] = sqrt(v[0] - 1); }",
                   "buffers.v.shape = 4\nsteps = [{ kernel = 'k', global = 1, repeat = 3 }]", {.progress = progress});
        QVERIFY(job.prepare());
        job.run({.frame = FrameRule()});
        QVERIFY(job.outcome().messages.empty());
        job.run();
        QVERIFY(atFirst.value().empty());
        QVERIFY((*job.outcome().messages.at(0).fixes.at(0).as<Fix::ShowCell>() == Fix::ShowCell{"v", 2}));
        VERIFY_CONTAINS(job.outcome().summary(), "made 1 NaN");
        job.run({.frame = FrameRule{.passes = 3, .pausesAtNaN = true}});
        QCOMPARE(job.outcome().run->frame.nan.value().element, 2U);
    }

    void timesThatCannotBeTrueGiveWayToTheHostsClock() {
        Outcome outcome{.plan = std::make_shared<Plan>(),
                        .run = RunResult{.steps = {{{}, 1, 1e-6}}, .hostMilliseconds = 42, .isWholeRun = true}};
        COMPARE_TEXT(outcome.summary(), "ran in " + humanTime(42) + " by the host's clock");
        outcome.run->steps[0].milliseconds = 0.002;
        COMPARE_TEXT(outcome.summary(), "ran in " + humanTime(0.002));
    }

    void aPointerThatEscapesIsReadAndWritten() {
        const std::string box = "typedef struct { global int* p; } Box; void fill(Box box) { *box.p = *box.p + 1; }";
        COMPARE_TEXT(usageIn("", "if (a != b && b) *b = *a;"), "r,w");
        COMPARE_TEXT(usageIn("", "global int* both[2] = {a, b}; *both[1] = *both[0];"), "rw,rw");
        COMPARE_TEXT(usageIn(box, "Box box = {a}; fill(box);"), "rw,");
        COMPARE_TEXT(usageIn(box, "Box box; box.p = a; fill(box);"), "rw,");
        COMPARE_TEXT(usageIn("void set(global int** p) { **p = 1; }", "set(&b);"), ",rw");
        COMPARE_TEXT(usageIn("", "ulong2 at = (ulong2)((ulong)b, 0); *(global int*)at.x = 1;"), ",rw");
        COMPARE_TEXT(usageIn("void elsewhere(global int* p);", "elsewhere(a);"), "rw,");
        COMPARE_TEXT(usageIn("global int* global kept; void set(void) { *kept = 1; }", "kept = b; set();"), ",rw");
        COMPARE_TEXT(usageIn("__attribute__((overloadable)) void f(global int* p, int v) {}\n"
                             "__attribute__((overloadable)) void f(global int* p, float v) { *p = v; }",
                             "f(b, 1.0f);"),
                     ",rw");
        VERIFY_CONTAINS(usageIn("", "*b = *a" + join(Strings(200, " + 1"), "") + ";").substr(0, 1), "r");
    }
};

SUITE(RunJobTest)
#include "run_job_test.moc"
