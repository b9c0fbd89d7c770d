#include "jobs/run/run_job.h"
#include "support/sandbox.h"
#include "workers/remote_elements.h"

using namespace kp;

class ConcurrentReadsTest : public QObject {
    Q_OBJECT

private slots:
    void theTableReadsWhileBuffersAreMatched() {
        Catalogue catalogue = listDrivers(installedDrivers(false));
        DeviceLink device(chooseDevices(catalogue, {"portable"}).front(), nullptr);
        AnalyserClient analyser;
        RunJob job(analyser, device, loadProject(KERNELPAD_SOURCE_DIR "/kernels/basics/count.cl"), {});
        QVERIFY(job.prepare());
        job.run();
        const Outcome& outcome = job.outcome();
        const RemoteElements numbers(outcome.runner, *outcome.plan, 0, Role::Present);
        for (int round = 0; round < 3000; ++round) {
            auto matching = outcome.runner->send(MatchExpected{});
            auto summing = outcome.runner->send(Summarise{{{0, Role::Present, {{0, 32}}, {0}}}});
            QCOMPARE(loadAs<int>(numbers.read({0, 32}).data()), 1);
            QCOMPARE(outcome.runner->wait(std::move(matching)).at(0).result.mismatches, 0U);
            QVERIFY(outcome.runner->wait(std::move(summing)).sum == 528);
        }
    }
};

SUITE(ConcurrentReadsTest)
#include "concurrent_reads_test.moc"
