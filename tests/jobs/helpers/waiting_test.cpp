#include "jobs/run/run_job.h"
#include "support/sandbox.h"

#include <fcntl.h>
#include <sys/stat.h>

using namespace kp;

/// Clang reads a pipe for as long as its other end is open, which is a hang that costs nothing.
class WaitingTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;
    const Path m_pipe = m_sandbox.path("pipe.h");
    const Analyse m_endless{{{m_sandbox.path("k.cl"), "#include \"pipe.h\""}}};
    const Analyse m_plain{{{"/k.cl", "kernel void k() {}"}}};

    /// Returns once Clang is reading it.
    Descriptor openPipe() const { return Descriptor(open(m_pipe.c_str(), O_WRONLY | O_CLOEXEC)); }

private slots:
    void initTestCase() { QCOMPARE(mkfifo(m_pipe.c_str(), 0600), 0); }

    void stopReachesAReadingAndThoseBehindIt() {
        AnalyserClient analyser;
        const auto read = [&](const Analyse& request, const std::stop_source& stop) {
            return std::async(std::launch::async, [&] {
                return refusalOf([&] { analyser.analyse(request, Seconds(1e4), stop.get_token()); });
            });
        };
        const std::stop_source first;
        const std::stop_source second;
        auto reading = read(m_endless, first);
        const Descriptor held = openPipe();
        auto queued = read(m_plain, second);
        second.request_stop();
        COMPARE_TEXT(queued.get(), "Stopped.");
        QCOMPARE(reading.wait_for(Seconds(0)), std::future_status::timeout);
        first.request_stop();
        COMPARE_TEXT(reading.get(), "Stopped.");
        QCOMPARE(analyser.analyse(m_plain, {})->kernels.size(), std::size_t{1});
    }

    void aHungClangIsNotStartedAgain() {
        AnalyserClient analyser;
        VERIFY_REFUSED(analyser.analyse(m_endless, Seconds(0.2)), "did not finish reading");
        remove(m_pipe);
        m_sandbox.write("pipe.h", "");
        VERIFY_REFUSED(analyser.ask(FindSymbol{{m_endless.source}}, Seconds(0.2)), "did not finish reading");
        QVERIFY(analyser.analyse(m_endless, Seconds(60))->diagnostics.empty());
    }

    void stopReachesTheWaitForATurn() {
        DeviceLink device(chooseDevices(listDrivers(installedDrivers(false)), {"portable"}).front(), nullptr);
        AnalyserClient analyser;
        const Turn timing(machineName(), Load::Timing, {});
        const std::stop_source stop;
        RunJob job(analyser, device, {.sourcePath = "/k.cl"}, {.stop = stop.get_token()});
        auto preparing = std::async(std::launch::async, [&] { return job.prepare(); });
        QCOMPARE(preparing.wait_for(Seconds(0.1)), std::future_status::timeout);
        stop.request_stop();
        QVERIFY(!preparing.get());
        QVERIFY(job.outcome().stopped);
    }
};

SUITE(WaitingTest)
#include "waiting_test.moc"
