#include "data/pictures/picture_colours.h"
#include "data/pictures/pictures.h"
#include "data/stored_values.h"
#include "support/checks.h"
#include "support/property.h"

#include <cmath>
#include <numeric>

using namespace kp;

namespace {

PictureView viewOf(PictureKind kind, const Elements& elements, std::uint64_t rows, std::uint32_t width,
                   std::uint32_t height) {
    const std::uint64_t columns = elements.count() / rows;
    return {kind, elements.layout().fields(), {{0, columns}, {0, rows}, columns}, width, height};
}

template <class Item>
std::vector<Item> listOf(const Depiction& depiction) {
    return {itemsOf<Item>(depiction).begin(), itemsOf<Item>(depiction).end()};
}

} // namespace

class PicturesTest : public QObject {
    Q_OBJECT

private slots:
    void aLineKeepsTheExtremesOfEveryColumn() {
        QVERIFY(holdsAlways(
            [] {
                const auto count = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(1, 400000));
                std::vector<float> values(2 * count);
                for (std::size_t k = 0; k < values.size(); ++k)
                    values[k] = static_cast<float>(k * 2654435761U % 100003);
                const StoredElements elements = storedAs("float2", values);
                PictureView view = viewOf(PictureKind::Line, elements, 1, *rc::gen::inRange(1, 900), 1);
                view.cells.x.first = *rc::gen::inRange<std::size_t>(0, count);
                view.cells.x.count -= view.cells.x.first;
                const Depiction line = depict({elements}, view);
                for (std::uint64_t pixel = 0; pixel < line.width; ++pixel) {
                    const Range under = cellsUnder({pixel, 1}, line.width, view.cells.x);
                    Interval wanted;
                    for (std::uint64_t k = under.first; k < under.end(); ++k)
                        wanted.add({values[2 * k + 1], values[2 * k + 1]});
                    const Stroke& stroke = itemsOf<Stroke>(line)[line.width + pixel];
                    RC_ASSERT(stroke.finite == wanted);
                    RC_ASSERT(stroke.first == values[2 * under.first + 1]);
                    RC_ASSERT(stroke.last == values[2 * under.end() - 1]);
                }
            },
            25));
    }

    void oneOddCellSurvivesAnyReductionAndIsFoundThere() {
        QVERIFY(holdsAlways(
            [] {
                const auto size = [](std::size_t end) { return *rc::gen::resize(100, rc::gen::inRange(0UL, end)); };
                const std::size_t rows = 8 + size(size(2) == 0 ? 600 : 4);
                const std::size_t columns = 8 + size(rows > 12 ? 900 : 70000);
                const float odd = *rc::gen::element(9.0F, -9.0F, NAN, INFINITY);
                std::vector<float> values(rows * columns, 1);
                const std::size_t place = size(values.size());
                values[place] = odd;
                const StoredElements elements = storedAs("float", values);
                PictureView view = viewOf(PictureKind::Heat, elements, rows, 1 + size(columns / 4), 1 + size(rows));
                view.width = std::min(view.width, 4000U);
                view.scales = {{-9, 9}};
                const Depiction heat = depict({elements}, view);
                const auto pixels = listOf<std::uint32_t>(heat);
                const std::uint32_t wanted = std::isnan(odd) ? nanColour : odd < 0 ? heatRamp()[0] : heatRamp()[255];
                RC_ASSERT(std::ranges::count(pixels, wanted) == 1);
                RC_ASSERT(heat.nans == (std::isnan(odd) ? 1U : 0U));
                const auto pixel = std::ranges::find(pixels, wanted) - pixels.begin();
                RC_ASSERT(elementAt({elements}, view, pixel % heat.width, pixel / heat.width).value() == place);
            },
            60));
    }

    void aScaleLeavesOutWhatIsNotFiniteAndOnlyWidensWhenAsked() {
        const StoredElements elements = storedAs<double>("double", {NAN, 1e308, -1e308, INFINITY, 0, 0, 0, 0, 0, 0});
        PictureView view = viewOf(PictureKind::Heat, elements, 1, 10, 1);
        const Depiction heat = depict({elements}, view);
        QVERIFY(heat.scales[0] == (Interval{-1e308, 1e308}));
        QCOMPARE(listOf<std::uint32_t>(heat)[1], heatRamp()[255]);
        QCOMPARE(listOf<std::uint32_t>(heat)[4], heatRamp()[128]);
        view.cells.x = {4, 6};
        view.scales = {{1, 2}};
        QVERIFY(depict({elements}, view).scales[0] == (Interval{1, 2}));
        view.widensScales = true;
        QVERIFY(depict({elements}, view).scales[0] == (Interval{0, 2}));
    }

    void aHistogramCountsEveryValueOnce() {
        std::vector<int> dice(600000);
        for (std::size_t k = 0; k < dice.size(); ++k)
            dice[k] = static_cast<int>(1 + k % 6);
        const StoredElements whole = storedAs("int", dice);
        QCOMPARE(listOf<std::uint64_t>(depict({whole}, viewOf(PictureKind::Histogram, whole, 1, 50, 1))),
                 std::vector<std::uint64_t>(6, 100000));
        const StoredElements real = storedAs<float>("float", {0, 0.1F, 8, NAN, 4, -INFINITY});
        const Depiction histogram = depict({real}, viewOf(PictureKind::Histogram, real, 1, 4, 1));
        QCOMPARE(listOf<std::uint64_t>(histogram), (std::vector<std::uint64_t>{2, 0, 1, 1}));
        QCOMPARE(histogram.nans, 1U);
    }

    void fourFloatsAreClampedAndKeepTheirNaNs() {
        const auto pixelsOf = [](const std::vector<float>& values) {
            const StoredElements floats = storedAs("float4", values);
            return listOf<std::uint32_t>(depict({floats}, viewOf(PictureKind::Image, floats, 1, 2, 1)));
        };
        QCOMPARE(pixelsOf({INFINITY, 0.2F, -3, 1, 0, 0, 1, 0.2F}),
                 (std::vector<std::uint32_t>{0xFFFF3300, 0x33000033}));
        QCOMPARE(pixelsOf({1, 0.2F, 0, 7, 0, 0, 1, NAN}), (std::vector<std::uint32_t>{0xFFFF3300, nanColour}));
    }

    void coloursAreOrderedPremultipliedAndAveraged() {
        const StoredElements bytes = storedAs<std::uint8_t>("uchar4", {255, 0, 0, 255, 0, 0, 200, 51});
        PictureView view = viewOf(PictureKind::Image, bytes, 1, 2, 1);
        view.scales = {{0, 255}};
        QCOMPARE(listOf<std::uint32_t>(depict({bytes}, view)), (std::vector<std::uint32_t>{0xFFFF0000, 0x33000028}));
        view.fields.pop_back();
        view.width = 1;
        QCOMPARE(listOf<std::uint32_t>(depict({bytes}, view)), std::vector<std::uint32_t>{0xFF800064});
        const StoredElements floats = storedAs<float>("float4", {2, 0.2F, -1, 1, 0, NAN, 0, 1});
        QCOMPARE(listOf<std::uint32_t>(depict({floats}, viewOf(PictureKind::Image, floats, 1, 2, 1))),
                 (std::vector<std::uint32_t>{0xFFFF3300, nanColour}));
    }

    void aDifferenceOfLargeIntegersIsExact() {
        const StoredElements a = storedAs<std::uint64_t>("ulong", {UINT64_MAX - 3, 7});
        const StoredElements b = storedAs<std::uint64_t>("ulong", {UINT64_MAX, 6});
        QVERIFY(depict({a, &b}, viewOf(PictureKind::Line, a, 1, 9, 1)).scales[0] == (Interval{-3, 1}));
        QVERIFY(depict({a, &b}, viewOf(PictureKind::Heat, a, 1, 9, 1)).scales[0] == (Interval{-3, 3}));
    }

    void pointsTurnAndTheFrontOneWins() {
        const StoredElements points = storedAs<float>("float3", {0, 0, -1, 0, 0, 0, 1, 0, 1, 1, 0, 0, -1, -1, 0, 0});
        PictureView view = viewOf(PictureKind::Points, points, 1, 100, 100);
        view.camera.yaw = view.camera.pitch = 0;
        QCOMPARE(elementAt({points}, view, 50, 50), 1U);
        QCOMPARE(elementAt({points}, view, 89, 11), 2U);
        QCOMPARE(elementAt({points}, view, 11, 11), std::nullopt);
        QVERIFY(listOf<std::uint32_t>(depict({points}, view))[11 * 100 + 89] != 0);
        view.camera.yaw = M_PI;
        QCOMPARE(elementAt({points}, view, 50, 50), 0U);
        QCOMPARE(elementAt({points}, view, 11, 11), 2U);
    }

    void aViewThatDoesNotFitIsRefused() {
        const StoredElements elements = storedAs<float>("float", {1, 2, 3, 4});
        PictureView view = viewOf(PictureKind::Heat, elements, 2, 9, 9);
        view.cells.origin = 1;
        VERIFY_REFUSED(depict({elements}, view), "does not fit");
        view.cells.origin = 0;
        view.fields[0].scalar = Scalar::Double;
        VERIFY_REFUSED(depict({elements}, view), "does not fit");
    }
};

SUITE(PicturesTest)
#include "pictures_test.moc"
