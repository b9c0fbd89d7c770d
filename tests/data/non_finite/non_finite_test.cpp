#include "data/non_finite.h"
#include "data/stored_values.h"
#include "support/checks.h"

#include <cmath>

using namespace kp;

namespace {

std::string tallyText(const CellTally& tally) {
    return tally.count == 0 ? "none" : fmt::format("{} from {}.{}", tally.count, tally.element, tally.field);
}

template <class T>
void checkFindingIn(const char* type) {
    std::vector<T> values(1 << 20, std::numeric_limits<T>::max());
    QCOMPARE(findNonFinite(storedAs(type, values)).infinities.count, 0U);
    values[9000] = values[8999] = values.back() = std::numeric_limits<T>::quiet_NaN();
    values[700000] = -std::numeric_limits<T>::infinity();
    const NonFiniteCells found = findNonFinite(storedAs(type, values));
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
        QCOMPARE(findNonFinite(storedAs<float>("float3", {1, 2, 3, NAN})).nans.count, 0U);
        QCOMPARE(findNonFinite(storedAs<float>("int", {NAN})).nans.count, 0U);
    }

    void thoseThatWereGivenAreLeftOut() {
        const StoredElements input = storedAs<float>("float", {NAN, INFINITY, INFINITY, 1});
        const StoredElements markers = storedAs<float>("float", {NAN, NAN, NAN, NAN});
        const StoredElements overwritten = storedAs<float>("float", {0, 0, 0, 0});
        const NonFiniteCells made = findNonFinite(storedAs<float>("float", {NAN, INFINITY, NAN, NAN}),
                                                  {{&input, &input}, {&markers, &overwritten}});
        COMPARE_TEXT(tallyText(made.nans), "2 from 2.0");
        COMPARE_TEXT(tallyText(made.infinities), "none");
    }
};

SUITE(NonFiniteTest)
#include "non_finite_test.moc"
