#include "base/lists.h"
#include "jobs/check/check_job.h"
#include "protocol/generated_code.h"
#include "support/sandbox.h"

using namespace kp;

class TouchesTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    AnalyserClient m_analyser;
    DeviceLink m_device{chooseDevices(listDrivers(installedDrivers(false)), {}).front(), nullptr};

    Project project(std::string_view source, std::string_view setup) {
        m_box.write("k.run.toml", setup);
        return loadProject(m_box.write("k.cl", source));
    }

    Outcome check(const Project& project) {
        CheckJob job(m_analyser, m_device, project, {});
        if (job.prepare())
            job.run();
        return job.outcome();
    }

    Outcome checkFlip() {
        return check(project(R"(kernel void k(global const int* in, global int* out) {
            local int tile[4];
            size_t l = get_local_id(0), g = get_global_id(0);
            tile[l] = in[g] + in[0];
            barrier(CLK_LOCAL_MEM_FENCE);
            if (l > 0) out[g] = tile[3 - l];
        })",
                             "buffers.in.shape = 8\nbuffers.out.shape = 8\nsteps = [{ kernel = 'k', global = 8, "
                             "local = 4 }]"));
    }

    static std::string text(const CellHistory& history) {
        return join(mapped(history.touches,
                           [](const Touch& touch) {
                               return fmt::format("{}/{} {}{}x{}", touch.item.launch, describeId(touch.item.id),
                                                  touch.access == Access::Read ? 'r' : 'w', touch.where.line,
                                                  touch.times);
                           }),
                    ", ");
    }

private slots:
    void listsWhoTouchedACell() {
        const Outcome outcome = checkFlip();
        QVERIFY(outcome.check);
        COMPARE_TEXT(text(outcome.runner->ask(WhoTouched{1, 5})), "0/5 w6x1");
        VERIFY_CONTAINS(text(outcome.runner->ask(WhoTouched{0, 0})), "0/0 r4x2, 0/1 r4x1");
        COMPARE_TEXT(text(outcome.runner->ask(WhoTouched{1, 4})), "");
    }

    void listsAWorkItemsCells() {
        const Footprint footprint = checkFlip().runner->ask(CellsOf{{0, {5}}});
        COMPARE_TEXT(join(namesOf(footprint.arrays), " "), "in tile out");
        QVERIFY((footprint.arrays[0].read == std::vector<Range>{{0, 1}, {5, 1}}));
        const TouchedArray& tile = footprint.arrays[1];
        QVERIFY(tile.isLocal && !tile.buffer && tile.shape == Sizes{4});
        QVERIFY((tile.written == std::vector<Range>{{1, 1}} && tile.read == std::vector<Range>{{2, 1}}));
    }

    void countsLinesAndMarksUnwrittenCells() {
        const Outcome outcome = checkFlip();
        const auto counts = [](const LineTraffic& line) {
            return fmt::format("{}: {} {} {} {}", line.where.line, line.globalLoads, line.globalStores, line.localLoads,
                               line.localStores);
        };
        COMPARE_TEXT(join(mapped(outcome.check->lines, counts), ", "), "4: 16 0 0 8, 6: 0 6 6 0");
        QVERIFY(outcome.check->partlyWritten == std::vector<std::size_t>{1});
        QVERIFY((outcome.runner->ask(ReadUnwritten{1, {3, 3}}) == Bytes{std::byte{0}, std::byte{1}, std::byte{0}}));
        VERIFY_REFUSED(outcome.runner->ask(ReadUnwritten{1, {7, 2}}), "no such elements");
    }

    void historyFollowsASwap() {
        const Outcome outcome = check(project("kernel void k(global int* a, global int* b) { b[0] = a[0]; }",
                                              "buffers.a.shape = 1\nbuffers.b.shape = 1\nsteps = [{ kernel = 'k', "
                                              "global = 1, repeat = 3, swap = ['a', 'b'] }]"));
        COMPARE_TEXT(text(outcome.runner->ask(WhoTouched{0, 0})), "0/0 w1x1, 1/0 r1x1, 2/0 w1x1");
    }

    void saysWhenTheRecordingWasCut() {
        const Outcome outcome = check(project("kernel void k(global int* v) { v[get_global_id(0) + 1] = v[0]; }",
                                              "buffers.v.shape = 20001\nsteps = [{ kernel = 'k', global = 20000 }]"));
        QVERIFY(outcome.runner->ask(WhoTouched{0, 0}).cut);
        QCOMPARE(outcome.check->lines.at(0).globalLoads, 20000U);
    }

    void showsProgressAndStops() {
        std::stop_source stop;
        CheckJob job(
            m_analyser, m_device,
            project("kernel void k(volatile global int* v) { while (get_group_id(0) == 99999 && v[0] == 0) {} }",
                    "buffers.v.shape = 1\nsteps = [{ kernel = 'k', global = 200000, local = 2 }]"),
            {.timeout = Seconds(60), .stop = stop.get_token()});
        QVERIFY(job.prepare());
        CheckProgress last;
        job.run(false, [&](const CheckProgress& progress) {
            last = progress;
            if (progress.groupsDone > 0)
                stop.request_stop();
        });
        QVERIFY(job.outcome().stopped && last.groupsDone < last.groups);
        QCOMPARE(last.groups, 100000U);
    }

    void showsGeneratedCodeWhereItIsReadable() {
        Catalogue catalogue = listDrivers(installedDrivers(true));
        for (const std::string name : {"portable", "oclgrind"}) {
            DeviceLink device(chooseDevices(catalogue, {name}).front(), nullptr);
            RunJob job(m_analyser, device,
                       project("kernel void other(int n) {}\nkernel void main(global int* v) { local int t[64];"
                               "t[get_local_id(0)] = v[0] ^ 0x1234abc; barrier(CLK_LOCAL_MEM_FENCE); v[1] = t[v[2]]; }",
                               ""),
                       {});
            QVERIFY(job.prepare());
            const GeneratedCode code = job.outcome().runner->ask(ReadGeneratedCode{job.outcome().build->key, "main"});
            QCOMPARE(code.localMemory, 256U);
            QVERIFY(code.largestGroup >= 64);
            QCOMPARE(code.form,
                     name == "portable" ? GeneratedCode::Form::Disassembly : GeneratedCode::Form::Unreadable);
            VERIFY_CONTAINS(code.text, name == "portable" ? "4abc" : "not in a form that can be read");
        }
    }
};

SUITE(TouchesTest)
#include "touches_test.moc"
