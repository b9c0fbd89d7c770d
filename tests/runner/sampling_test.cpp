#include "runner/measuring/sampling.h"
#include "support/checks.h"

using namespace kp;

namespace {

/// Runs whose event times go round `times`.
std::function<RunResult()> runsTaking(const std::vector<double>& times, double hostMilliseconds) {
    return [=, count = std::size_t()]() mutable {
        return RunResult{.steps = {{{}, 1, times[count++ % times.size()]}}, .hostMilliseconds = hostMilliseconds};
    };
}

constexpr double noLimit = 1e9;

} // namespace

class SamplingTest : public QObject {
    Q_OBJECT

private slots:
    void steadyTimesSettleDespiteOutliers() {
        const Timing timing = sampleRuns({.budgetMilliseconds = noLimit}, runsTaking({2, 2.002, 1.998, 2, 9}, 10));
        QCOMPARE(timing.end, Timing::End::Settled);
        QVERIFY(!timing.usesHostClock);
        QVERIFY(std::abs(timing.median() - 2) < 0.003);
    }

    void theBudgetEndsUnsteadyTimes() {
        const Timing timing = sampleRuns({.budgetMilliseconds = 0}, runsTaking({3, 1, 2}, 4));
        QCOMPARE(timing.end, Timing::End::OutOfTime);
        QCOMPARE(timing.samples, (std::vector<double>{1, 2, 3}));
    }

    void fakeEventTimesGiveWayToTheHostClock() {
        for (const double fake : {0.0, 1e-6, 500.0}) {
            const Timing timing = sampleRuns({}, runsTaking({fake}, 4));
            QVERIFY(timing.usesHostClock);
            QCOMPARE(timing.median(), 4.0);
        }
    }

    void onlyTheClearlySlowerIsCutShort() {
        const Measure request{.budgetMilliseconds = noLimit, .toBeat = 1};
        const Timing slow = sampleRuns(request, runsTaking({2}, 3));
        QCOMPARE(slow.end, Timing::End::ClearlySlower);
        QCOMPARE(slow.samples.size(), std::size_t{2});
        QCOMPARE(sampleRuns(request, runsTaking({5, 1, 1, 1, 1, 1, 1}, 6)).end, Timing::End::Settled);
    }

    void aChangeMustExceedBothUncertainties() {
        const Estimate baseline{10, 9.5, 10.5};
        QCOMPARE(changeFrom(baseline, {8, 7.9, 8.1}), Change::Faster);
        QCOMPARE(changeFrom(baseline, {12, 11.9, 12.1}), Change::Slower);
        QCOMPARE(changeFrom(baseline, {12, 10, 14}), Change::WithinNoise);
    }
};

SUITE(SamplingTest)
#include "sampling_test.moc"
