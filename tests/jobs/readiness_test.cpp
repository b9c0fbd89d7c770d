#include "base/lists.h"
#include "jobs/run/run_job.h"
#include "support/sandbox.h"
#include "workers/remote_elements.h"

#include <set>

using namespace kp;

/// What keeps a run from waiting: compiling ahead, statistics that give way, and dead links that are given up.
class ReadinessTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;
    AnalyserClient m_analyser;
    std::optional<DeviceLink> m_device;

    Project project(std::string_view source, std::string_view setup) const {
        m_sandbox.write("k.run.toml", setup);
        return loadProject(m_sandbox.write("k.cl", source));
    }

    /// The machine code that PoCL has made of kernel k for particular groups.
    std::set<Path> madeCode() const {
        std::set<Path> files;
        for (const Path& path : std::filesystem::recursive_directory_iterator(m_sandbox.path("pocl")))
            if (path.filename() == "k.so" && path.parent_path().filename() != "0-0-0")
                files.insert(path);
        return files;
    }

    /// Through a shell that can be told to freeze the runner, as a dead network would seem to.
    std::shared_ptr<Peer> farRunner(Seconds longestSilence) const {
        const std::string command = fmt::format("echo $$ > '{}'; exec '{}'", m_sandbox.path("pid").string(),
                                                (programFolder() / "kernelpad-runner").string());
        auto runner = std::make_shared<Peer>(Strings{"sh", "-c", command},
                                             Host{.command = command, .longestSilence = longestSilence});
        runner->ask(DescribeMachine{});
        return runner;
    }

private slots:
    void initTestCase() {
        qputenv("POCL_CACHE_DIR", m_sandbox.path("pocl").c_str());
        m_device.emplace(chooseDevices(listDrivers(installedDrivers(false)), {"portable"}).front(), nullptr);
        m_device->runner()->ask(WarmUp{});
    }

    void warmingUpLeavesARunAlone() {
        DeviceLink simulator(chooseDevices(listDrivers(installedDrivers(true)), {"oclgrind"}).front(), nullptr);
        RunJob job(m_analyser, simulator,
                   project("kernel void k(volatile global int* v) { printf(\"begun\\n\"); while (v[0] == 0) {} }",
                           "buffers.v.shape = 1\nsteps = [{ kernel = 'k', global = 1 }]"),
                   {});
        QVERIFY(job.prepare());
        Peer& runner = *job.outcome().runner;
        runner.send(Run{job.outcome().build->key});
        QVERIFY(QTest::qWaitFor([&] { return !runner.takePrinted().empty(); }, 60000));
        COMPARE_TEXT(refusalOf([&] { runner.ask(WarmUp{}, Seconds(60)); }), "no failure");
    }

    void aLaunchFindsItsCodeMade_data() {
        QTest::addColumn<QString>("sizes");
        QTest::newRow("the driver's group") << "global = 12000";
        QTest::newRow("the driver's group, in a plane") << "global = [300, 200]";
        QTest::newRow("the widest small grid") << "global = 65534, local = 2";
        QTest::newRow("a large grid") << "global = 65535, local = 5";
        QTest::newRow("an offset") << "global = 64, local = 16, offset = 1";
    }

    void aLaunchFindsItsCodeMade() {
        QFETCH(QString, sizes);
        RunJob job(m_analyser, *m_device,
                   project("kernel void k(global int* v) { if (atomic_inc(v) == 0) printf(\"ran\\n\"); }",
                           fmt::format("buffers.v.shape = 1\nsteps = [{{ kernel = 'k', {} }}]", sizes.toStdString())),
                   {});
        QVERIFY(job.prepare());
        const std::size_t before = madeCode().size();
        job.compileAhead();
        QTRY_COMPARE_WITH_TIMEOUT(madeCode().size(), before + 1, 120000);
        COMPARE_TEXT(job.outcome().runner->takePrinted(), "");
        job.run();
        COMPARE_TEXT(job.outcome().runner->takePrinted(), "ran\n");
        QCOMPARE(madeCode().size(), before + 1);
    }

    void runsAreRightHoweverSoonTheyFollow() {
        for (int round = 0; round < 8; ++round) {
            const Project fresh = project(
                fmt::format("kernel void k(global int* v) {{ v[get_global_id(0)] = {}; }}", round),
                fmt::format("buffers.v.shape = 64\nsteps = [{{ kernel = 'k', global = 64 }}]\nexpect.v.fill = {}",
                            round));
            RunJob preparing(m_analyser, *m_device, fresh, {});
            QVERIFY(preparing.prepare());
            preparing.compileAhead();
            QTest::qSleep(15 * round);
            RunJob job(m_analyser, *m_device, fresh, {});
            QVERIFY(job.prepare());
            job.run();
            QCOMPARE(job.outcome().matches.value().at(0).result.mismatches, 0U);
        }
    }

    void aLargeBufferIsReadAnewAfterEachRun() {
        RunJob job(m_analyser, *m_device,
                   project("kernel void k(global int* v) { v[get_global_id(0)] += 1; }",
                           "buffers.v.shape = 1048576\nsteps = [{ kernel = 'k', global = 1048576 }]"),
                   {});
        QVERIFY(job.prepare());
        const Region all{0, Role::Present, {{0, 1 << 20}}, {0}};
        for (const int value : {1, 2, 1}) {
            job.run({.from = value == 1 ? Run::From::Init : Run::From::Present});
            QVERIFY(job.outcome().runner->ask(Summarise{{all}}).sum == value << 20);
        }

        auto endless = job.outcome().runner->send(Summarise{std::vector(20000, all)});
        job.run();
        QCOMPARE(job.outcome().runner->wait(std::move(endless)).count, 0U);
    }

    void aSilentLinkIsGivenUp() {
        const auto runner = farRunner(Seconds(2));
        QTest::qSleep(2500);
        QVERIFY(runner->isAlive());
        m_sandbox.execute("sh", {"-c", "kill -STOP $(cat pid)"});
        VERIFY_CONTAINS(refusalOf([&] { runner->ask(ReadSlices{}); }), "was silent for");
        QVERIFY(!runner->isAlive());
    }
};

SUITE(ReadinessTest)
#include "readiness_test.moc"
