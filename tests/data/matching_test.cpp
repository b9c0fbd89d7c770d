#include "base/lists.h"
#include "data/fills/fills.h"
#include "data/matching.h"
#include "data/statistics.h"
#include "data/stored_values.h"
#include "support/checks.h"

#include <cmath>
#include <random>

using namespace kp;

namespace {

template <class T>
MatchResult match(const char* type, const std::vector<T>& got, const std::vector<T>& wanted,
                  const Tolerance& tolerance = {}) {
    return Matcher(storedAs(type, got), storedAs(type, wanted), tolerance).result();
}

} // namespace

class MatchingTest : public QObject {
    Q_OBJECT

private slots:
    void specialValuesMatchOnlyThemselves() {
        QCOMPARE(match<float>("float", {NAN, INFINITY, -0.0F}, {-NAN, INFINITY, 0}).mismatches, 0U);
        QCOMPARE(
            match<float>("float", {NAN, INFINITY, 1, 3e38F}, {1, -INFINITY, NAN, INFINITY}, {.rtol = 1e9}).mismatches,
            4U);
    }

    void cancellationNearZeroIsForgivenAndCounted() {
        const MatchResult result = match<float>("float", {100, 200, 5e-6F, 1e-4F}, {100, 200, 0, 0});
        QCOMPARE(result.forgiven, 1U);
        QCOMPARE(result.mismatches, 1U);
        QCOMPARE(result.first->element, 3U);
    }

    void typicalIsTheLowerMedianOfEachLane() {
        QCOMPARE(match<float>("float", {0.01F, 1, 1e-6F}, {0.01F, 1, 0}).mismatches, 1U);
        QCOMPARE(match<float>("float2", {1e6F, 1e-6F, 1e6F, 2e-6F}, {1e6F, 1e-6F, 1e6F, 1e-6F}).mismatches, 1U);
    }

    void largeValuesForgiveNothing() {
        for (const MatchResult& result : {match<float>("float", {-7, 1e9F, 1e9F}, {1, 1e9F, 1e9F}),
                                          match<float>("float", {5e6F, 30, 0}, {5e6F, 0, 0}),
                                          match<double>("double", {1.5, 1e300, 1e300}, {1, 1e300, 1e300})}) {
            QCOMPARE(result.mismatches, 1U);
            QVERIFY(!result.rounding);
        }
    }

    void roundingIsToldFromWrongValues() {
        const auto offered = [](const std::vector<float>& got, const std::vector<float>& wanted) {
            const std::optional<Tolerance> enough = match("float", got, wanted).rounding;
            return enough ? fmt::format("{:g} {:g}", enough->rtol.value(), enough->atol.value_or(0)) : "none";
        };
        COMPARE_TEXT(offered({1.00003F, 2, NAN}, {1, 2, NAN}), "5e-05 0");
        COMPARE_TEXT(offered({1000.001F, 2000, 0.003F}, {1000, 2000, 0}), "1e-05 0.005");
        COMPARE_TEXT(offered({3e-8F, 0}, {0, 0}), "1e-05 5e-08");
        COMPARE_TEXT(offered({104749}, {105892}), "0.02 0");
        COMPARE_TEXT(offered({1.00003F, 3}, {1, 2}), "none");
        COMPARE_TEXT(offered({1.00003F, NAN}, {1, 2}), "none");
        COMPARE_TEXT(offered({1.00003F, 2}, {1, INFINITY}), "none");
        COMPARE_TEXT(offered({0, 0}, {1e-20F, 2e-20F}), "none");
        COMPARE_TEXT(offered({1, 2}, {1, 2}), "none");
        QVERIFY(!match<int>("int", {1000001}, {1000000}).rounding);
    }

    void theOfferedToleranceAlwaysPasses() {
        std::mt19937 random(1); // NOLINT: seeded, so that a failure repeats
        const auto anyBelow = [&](int exponent) {
            return std::ldexp(std::uniform_real_distribution<float>(-1, 1)(random), exponent);
        };
        int offers = 0;
        for (int trial = 0; trial < 500; ++trial) {
            const int size = static_cast<int>(random() % 40) - 20;
            const int error = size - static_cast<int>(random() % 26);
            std::vector<float> wanted(40);
            std::ranges::generate(wanted, [&] { return anyBelow(size - static_cast<int>(random() % 8)); });
            const auto got = mapped(wanted, [&](float value) { return value + anyBelow(error); });
            if (const std::optional<Tolerance> enough = match("float2", got, wanted).rounding) {
                QCOMPARE(match("float2", got, wanted, *enough).mismatches, 0U);
                ++offers;
            }
        }
        QVERIFY(offers > 50);
    }

    void integersAreExactUnlessToldOtherwise() {
        QCOMPARE(match<std::uint64_t>("ulong", {UINT64_MAX}, {UINT64_MAX - 1}).mismatches, 1U);
        QCOMPARE(match<int>("int", {10, 10}, {12, 13}, {.ulp = 2}).mismatches, 1U);
        QCOMPARE(match<int>("int", {100, 100}, {101, 110}, {.rtol = 0.05}).mismatches, 1U);
    }

    void ulpsCountAcrossZero() {
        const float tiny = std::nextafter(0.0F, 1.0F);
        QCOMPARE(match<float>("float", {tiny}, {-tiny}, {.ulp = 2}).mismatches, 0U);
        QCOMPARE(match<float>("float", {tiny}, {-tiny}, {.ulp = 1}).ulp.size, 2.0);
    }

    void paddingIsNotCompared() { QCOMPARE(match<float>("float3", {1, 2, 3, 99}, {1, 2, 3, 0}).mismatches, 0U); }

    void findsMismatchesBothWaysRound() {
        const SharedElements wanted = zeroFill(Layout(vectorType(Scalar::Int)), {1 << 20});
        const SharedElements got = patched(wanted, {{4 * 5, {std::byte{1}}}, {4 * 900000, {std::byte{1}}}});
        const Matcher matcher(*got, *wanted, {});
        QCOMPARE(matcher.find(5, Direction::Forwards), 900000U);
        QCOMPARE(matcher.find(900000, Direction::Forwards), 5U);
        QCOMPARE(matcher.find(5, Direction::Backwards), 900000U);
        QCOMPARE(matcher.find(6, Direction::Backwards), 5U);
    }

    void statisticsLeaveOutNaNsAndStayExact() {
        COMPARE_TEXT(statisticsOf(storedAs<float>("float", {0.1F, NAN, 0.5F, 9}), {{0, 3}}, {0}).describe(),
                     "count 3 · 1 NaN · min 0.1 · max 0.5 · mean 0.3 · sum 0.600000001");
        VERIFY_CONTAINS(statisticsOf(storedAs<std::uint64_t>("ulong", {UINT64_MAX - 2, 1}), {{0, 2}}, {0}).describe(),
                        "sum 18446744073709551614");
    }
};

SUITE(MatchingTest)
#include "matching_test.moc"
