#include "base/lists.h"
#include "jobs/compare/timing_text.h"
#include "jobs/tune/configuration_finder.h"
#include "jobs/tune/tune_job.h"
#include "setup/constants.h"
#include "support/sandbox.h"

#include <random>

using namespace kp;

namespace {

/// Axes a, b, c and so on, which all have these values.
Setup sweepOver(std::size_t axes, const Strings& values, const Strings& conditions) {
    Setup setup{.sweepConditions = conditions};
    for (const char name : std::string("abcdefghijkl").substr(0, axes))
        setup.sweep.push_back({{name}, values});
    return setup;
}

const Strings digits = split("0 1 2 3 4 5 6 7 8 9", ' ');

std::string randomTerm(std::mt19937& random, int depth) {
    static const Strings leaves = split("a b c d 0 1 2 -3 0.5", ' ');
    static const Strings forms =
        split("(X+Y) (X-Y) (X*Y) (Y!=0?X/Y:1) (X/(d+5)) min(X,Y) max(X,Y) abs(X) floor(X) ceil(X) (-X) (!X) (X<Y) "
              "(X<=Y) (X>Y) (X>=Y) (X==Y) (X!=Y) (X&&Y) (X||Y)",
              ' ');
    if (depth == 0)
        return leaves[random() % leaves.size()];
    const std::string& form = forms[random() % forms.size()];
    const std::string withFirst = replaced(form, "X", randomTerm(random, depth - 1));
    return replaced(withFirst, "Y", randomTerm(random, depth - 1));
}

std::vector<Configuration> byTryingAll(const Setup& setup) {
    Setup free = setup;
    free.sweepConditions.clear();
    std::vector<Configuration> all = configurationsOf(free, false);
    std::erase_if(all, [&](const Configuration& configuration) {
        SweepSpace{setup.sweep}.trialOf(configuration).applyTo(free);
        const Scope scope = scopeOrPartOf(free);
        return !std::ranges::all_of(setup.sweepConditions, [&](auto& text) { return evaluate(text, scope).isTrue(); });
    });
    return all;
}

DeviceEntry tuningDevice() {
    return chooseDevices(listDrivers(installedDrivers(false)), {}).front();
}

} // namespace

class SweepTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

private slots:
    void turningBackEarlyLosesNoConfiguration() {
        std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must repeat
        for (int round = 0; round < 300; ++round) {
            const Setup setup = sweepOver(4, {"-2", "0", "3"}, {randomTerm(random, 3), randomTerm(random, 2)});
            if (const std::vector<Configuration> all = byTryingAll(setup); all.empty())
                VERIFY_REFUSED(configurationsOf(setup, false), "No configuration");
            else
                QVERIFY2(configurationsOf(setup, false) == all, join(setup.sweepConditions, ", ").c_str());
        }
    }

    void conditionsSeeWhatFollowsFromTheAxes() {
        Setup setup = sweepOver(2, digits, {"b > 0", "a % b == 0", "area <= limit", "c > 4"});
        setup.sweep.push_back({"c", {"a + 1", "2 * b", "limit"}});
        setup.constants = {{"area", {"a * b"}}, {"limit", {"12"}}, {"c", {"0"}}};
        QVERIFY(configurationsOf(setup, false) == byTryingAll(setup));
        setup.sweepConditions.erase(setup.sweepConditions.begin());
        VERIFY_REFUSED(configurationsOf(setup, false), "Sweep condition 'a % b == 0'");
    }

    void sparseSpacesAreListedWhole() {
        const auto countOf = [](const Strings& conditions) {
            return configurationsOf(sweepOver(12, digits, conditions), false).size();
        };
        QCOMPARE(countOf({"a == l && b == k && c == j && d == i && e == h && f == g", "a + b + c + d + e + f == 1"}),
                 std::size_t{6});
        QCOMPARE(countOf({"a + b + c + d + e + f + g + h + i + j + k + l == 2"}), std::size_t{78});
    }

    void aSampleOfASparseSpaceIsSpreadOverIt() {
        const Setup setup = sweepOver(12, digits, {"a == l", "b == k", "c == j", "d == i", "e == h", "f == g"});
        const std::vector<Configuration> sample = configurationsOf(setup, true);
        QVERIFY(sample.size() > 10000);
        QVERIFY(std::ranges::all_of(sample, [](auto& c) { return std::equal(c.begin(), c.end(), c.rbegin()); }));
        QCOMPARE(sample.front().front(), std::size_t{0});
        QCOMPARE(sample.back().front(), std::size_t{9});
    }

    void aLocalSizeFollowsItsStep() {
        m_sandbox.write("two.run.toml", "buffers.v.shape = 2\nsteps = [{ kernel = 'k', global = 1, enabled = false },"
                                        "{ kernel = 'k', global = 2 }]");
        Project project = loadProject(
            m_sandbox.write("two.cl", "kernel void k(global int* v) { v[get_global_id(0)] = get_global_id(0); }"));
        const Tuning tuning = tune({tuningDevice()}, project, {});
        QCOMPARE(tuning.standing(), Tuning::Standing::Verified);
        const Trial trial = tuning.space->trialOf({1});

        std::vector<Step>& steps = project.setup.steps;
        std::swap(steps[0], steps[1]);
        trial.applyTo(project.setup);
        QCOMPARE(steps[0].launch()->local.terms, Strings{"2"});
        QVERIFY(!steps[1].launch()->local.given());
        steps.erase(steps.begin());
        VERIFY_REFUSED(trial.applyTo(project.setup), "no longer there");
    }

    void theFixLetsASweptValueThrough_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("comment") << "#define N 4 // side\n"
                                 << "#ifndef N\n#define N 4 // side\n#endif\n";
        QTest::newRow("continued") << "#define N \\\r\n 4 /* a\r\nb */\r\n"
                                   << "#ifndef N\r\n#define N \\\r\n 4 /* a\r\nb */\r\n#endif\r\n";
        QTest::newRow("undef") << "\n#undef N\n#define N 4\n"
                               << "\n#ifndef N\n#undef N\n#define N 4\n#endif\n";
    }

    void theFixLetsASweptValueThrough() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        const std::string kernel = "kernel void k(global int* v) { v[0] = N; }";
        m_sandbox.write("n.run.toml", "options = '-w'\nbuffers.v.shape = 1\nsteps = [{ kernel = 'k', global = 1 }]\n"
                                      "sweep.N = [4, 5]");
        Project project = loadProject(m_sandbox.write("n.cl", before.toStdString() + kernel));
        const Tuning refused = tune({tuningDevice()}, project, {});
        QCOMPARE(refused.status(), Status::Invalid);
        for (const TextEdit& edit : refused.messages.at(0).fixes.at(0).as<Fix::EditText>()->edits) {
            std::string_view rest = project.text;
            for (int line = 1; line < edit.start.line; ++line)
                takeLine(rest);
            project.text.insert(project.text.size() - rest.size() + edit.start.column - 1, edit.text);
        }
        COMPARE_TEXT(project.text, after.toStdString() + kernel);
        VERIFY_CONTAINS(tune({tuningDevice()}, project, {}).summary(), "1 failed · best N = 4");
    }

    void aTimingsWordsAgreeWithEachOther() {
        Timing split{.end = Timing::End::Settled};
        split.samples.assign(60, 1);
        split.samples.resize(100, 21);
        COMPARE_TEXT(describe(split), humanTime(1) + " (middle half " + humanTime(1) + " to " + humanTime(21) + ")");
        COMPARE_TEXT(describeSampling(split), "100 samples, unsteady");

        const Timing steady{{0.99, 1, 1.01}, Timing::End::Settled};
        COMPARE_TEXT(describe(steady), humanTime(1) + " ± 0.5%");
        COMPARE_TEXT(describeSampling(steady), "3 samples, median known within 1%");

        const Timing single{{1}, Timing::End::ClearlySlower};
        COMPARE_TEXT(describe(single) + "; " + describeSampling(single), humanTime(1) + "; 1 sample, clearly slower");
    }
};

SUITE(SweepTest)
#include "sweep_test.moc"
