#include "data/non_finite.h"
#include "support/checks.h"

#include <cmath>

using namespace kp;

namespace {

template <class T>
StoredElements holding(const char* type, const std::vector<T>& values) {
    const Layout layout(*builtinType(type));
    const auto bytes = std::as_bytes(std::span(values));
    return {layout, {bytes.size() / layout.size()}, {bytes.begin(), bytes.end()}};
}

std::string tallyText(const CellTally& tally) {
    return tally.count == 0 ? "none" : fmt::format("{} from {}.{}", tally.count, tally.element, tally.field);
}

template <class T>
void checkFindingIn(const char* type) {
    std::vector<T> values(1 << 20, std::numeric_limits<T>::max());
    QCOMPARE(findNonFinite(holding(type, values)).infinities.count, 0U);
    values[9000] = values[8999] = values.back() = std::numeric_limits<T>::quiet_NaN();
    values[700000] = -std::numeric_limits<T>::infinity();
    const NonFiniteCells found = findNonFinite(holding(type, values));
    COMPARE_TEXT(tallyText(found.nans), "3 from 4499.1");
    COMPARE_TEXT(tallyText(found.infinities), "1 from 350000.0");
}

} // namespace

class NonFiniteTest : public QObject {
    Q_OBJECT

private slots:
    void areCountedInEveryFieldAndPrecision() {
        checkFindingIn<Half>("half2");
        checkFindingIn<float>("float2");
        checkFindingIn<double>("double2");
    }

    void paddingAndIntegersHoldNone() {
        QCOMPARE(findNonFinite(holding<float>("float3", {1, 2, 3, NAN})).nans.count, 0U);
        QCOMPARE(findNonFinite(holding<float>("int", {NAN})).nans.count, 0U);
    }

    void thoseThatWereGivenAreLeftOut() {
        const StoredElements input = holding<float>("float", {NAN, INFINITY, INFINITY, 1});
        const StoredElements markers = holding<float>("float", {NAN, NAN, NAN, NAN});
        const StoredElements overwritten = holding<float>("float", {0, 0, 0, 0});
        const NonFiniteCells made = findNonFinite(holding<float>("float", {NAN, INFINITY, NAN, NAN}),
                                                  {{&input, &input}, {&markers, &overwritten}});
        COMPARE_TEXT(tallyText(made.nans), "2 from 2.0");
        COMPARE_TEXT(tallyText(made.infinities), "none");
    }
};

SUITE(NonFiniteTest)
#include "non_finite_test.moc"
