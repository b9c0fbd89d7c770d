#include "document/models/workbench.h"
#include "document/tools/checking.h"
#include "document/tools/sweeping.h"
#include "support/sandbox.h"
#include "workers/remote_elements.h"

#include <QSettings>

using namespace kp;

namespace {

/// A workbench with sources that are only strings.
class Bench {
public:
    Bench() {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_box.path().c_str());
        QCoreApplication::setOrganizationName("kernelpad");
    }

    /// Its kernel does `statement` to the four elements of v, which should then be 2.
    SourceModel& open(const std::string& statement) {
        const std::string name = std::to_string(m_setups.size());
        SetupDocument& setup = m_setups.emplace_back(m_box.path(name + ".run.toml"),
                                                     "defines.GAIN = 1\nsweep.GAIN = [1, 2]\nexpect.v.fill = 2\n"
                                                     "buffers.v.shape = 4\nsteps = [{ kernel = 'k', global = 4 }]");
        const std::string text =
            "kernel void k(volatile global int* v) { int i = get_global_id(0); " + statement + " }";
        SourceModel& source = workbench.add(setup, [path = m_box.write(name + ".cl", text), text, &setup] {
            return Project{path, text, setup.path(), setup.setup()};
        });
        workbench.bringForward(source);
        return source;
    }

private:
    Sandbox m_box;
    std::list<SetupDocument> m_setups;

public:
    Workbench workbench;
};

std::optional<int> firstValueOf(SourceModel& source) {
    const Results& results = source.results();
    if (results.state() != Results::State::Current || !results.runner() || source.isBusy())
        return std::nullopt;
    return loadAs<int>(RemoteElements(results.runner(), *results.plan(), 0, Role::Present).read({0, 1}).data());
}

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private slots:
    void theSourcesLongestBehindGiveUpBuffersButKeepVerdicts() {
        Bench bench;
        std::vector<SourceModel*> sources;
        for (int value = 0; value <= int{Workbench::sourcesWithBuffers}; ++value) {
            sources.push_back(&bench.open(fmt::format("v[i] = {};", value)));
            sources.back()->runs().run();
            EVENTUALLY_EQUAL(firstValueOf(*sources.back()), value);
        }
        QVERIFY(sources[0]->results().areGivenUp());
        QCOMPARE(sources[0]->results().lastRun().status, Status::Mismatch);
        for (int value = 1; value < std::ssize(sources); ++value)
            QCOMPARE(firstValueOf(*sources[value]), value);
        bench.workbench.bringForward(*sources[0]);
        sources[0]->runs().run();
        EVENTUALLY_EQUAL(firstValueOf(*sources[0]), 0);
    }

    void anEditOutdatesOnlyItsOwnSource() {
        Bench bench;
        SourceModel& first = bench.open("v[i] = GAIN;");
        first.runs().run();
        EVENTUALLY_EQUAL(firstValueOf(first), 1);
        SourceModel& second = bench.open("v[i] = 5 * GAIN;");
        second.runs().run();
        EVENTUALLY_EQUAL(firstValueOf(second), 5);
        second.setup()->edit("change", [](Setup& setup) { setValue(setup, "GAIN", "3"); });
        QCOMPARE(second.results().state(), Results::State::Stale);
        QCOMPARE(firstValueOf(first), 1);
    }

    void stopReachesOnlyTheSourceInFront() {
        Bench bench;
        SourceModel& endless = bench.open("while (v[0] == v[0]) {}");
        endless.runs().run();
        EVENTUALLY(endless.notice().text.startsWith("Running"));
        SourceModel& other = bench.open("v[i] = 2;");
        other.runs().run();
        EVENTUALLY_EQUAL(firstValueOf(other), 2);
        bench.workbench.stop();
        QVERIFY(endless.runs().isRunning());
        bench.workbench.bringForward(endless);
        bench.workbench.stop();
        EVENTUALLY(!endless.isBusy());
        QCOMPARE(firstValueOf(other), 2);
    }

    void aSweepEndsBehindAnotherSource() {
        Bench bench;
        EVENTUALLY(bench.workbench.devices().isSettled());
        Sweeping& sweeping = bench.open("v[i] = GAIN;").part<Sweeping>();
        sweeping.tune();
        SourceModel& other = bench.open("v[i] = 2;");
        QVERIFY(sweeping.isBusy());
        EVENTUALLY(!sweeping.isBusy());
        QVERIFY(sweeping.hasResults() && !sweeping.isOutdated());
        QVERIFY(!other.part<Sweeping>().hasResults());
    }

    void checkAskedWhileDriversAreListedIsACheck() {
        Bench bench;
        SourceModel& source = bench.open("v[0] = i;");
        QVERIFY(!bench.workbench.devices().isSettled());
        check(source, false);
        EVENTUALLY(source.results().currentCheck());
        QCOMPARE(source.results().lastRun().status, Status::Fault);
    }
};

SUITE(ModelsTest)
#include "models_test.moc"
