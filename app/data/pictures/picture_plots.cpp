#include "base/parallel.h"
#include "data/pictures/pictures.h"
#include "data/vectorised.h"

#include <array>
#include <cmath>
#include <mutex>

namespace kp {
namespace {

/// Fills the strokes of the columns in `pixels`.
void strokeColumns(const Depicted& depicted, const PictureView& view, Range pixels, std::uint64_t width,
                   std::span<Stroke> strokes) {
    Cells cells = view.cells;
    cells.x = cellsUnder(pixels, width, view.cells.x);
    std::array<double, stretchLength> values{};
    std::uint64_t firstPixel = pixels.first;
    forEachStretch(depicted, cells, [&](const Batch& batch, Range elements, std::uint64_t column, std::uint64_t) {
        std::uint64_t pixel = firstPixel;
        for (std::size_t curve = 0; curve < view.fields.size(); ++curve) {
            batch.read(view.fields[curve], elements, values.data());
            pixel = firstPixel;
            for (std::uint64_t done = 0; done < elements.count;) {
                const std::uint64_t pixelEnd = cellsUnder({pixel, 1}, width, view.cells.x).end() - column;
                const std::uint64_t end = std::min(pixelEnd, elements.count);
                extend(strokes[curve * width + pixel], strokeOf({&values[done], end - done}));
                pixel += end == pixelEnd;
                done = end;
            }
        }
        firstPixel = pixel;
    });
}

/// Whole numbers get bins of a whole width, or some bins would hold one more of them than their neighbours.
std::pair<Interval, std::uint32_t> binsFor(Interval shown, std::uint32_t most, bool isWhole) {
    if (shown.low == shown.high && !isWhole)
        return {shown, 1};
    if (!isWhole || std::max(-shown.low, shown.high) > exactLimit / 4)
        return {shown, most};
    const double first = std::round(shown.low);
    const double numbers = std::round(shown.high) - first + 1;
    const double each = std::ceil(numbers / most);
    const double bins = std::ceil(numbers / each);
    return {{first - 0.5, first - 0.5 + bins * each}, static_cast<std::uint32_t>(bins)};
}

} // namespace

Depiction depictLine(const Depicted& depicted, const PictureView& view) {
    Depiction line{static_cast<std::uint32_t>(std::min<std::uint64_t>(view.width, view.cells.x.count)),
                   static_cast<std::uint32_t>(view.fields.size())};
    const std::span<Stroke> strokes = makeItems<Stroke>(line);
    std::ranges::fill(strokes, Stroke());
    const std::uint64_t shares = std::min<std::uint64_t>(line.width, sharesOf(view.cells).size());
    parallelFor(shares, [&](std::uint64_t share) {
        strokeColumns(depicted, view, cellsUnder({share, 1}, shares, {0, line.width}), line.width, strokes);
    });
    Stroke whole;
    for (const Stroke& stroke : strokes)
        extend(whole, stroke);
    line.nans = whole.nans;
    line.scales = {scaleOf(view, 0, [&] { return whole.finite; })};
    return line;
}

Depiction depictHistogram(const Depicted& depicted, const PictureView& view) {
    const Interval scale = scaleOf(view, 0, [&] { return strokeOf(depicted, view.cells, view.fields).finite; });
    const double reach = 0.5 / view.camera.zoom;
    const Interval shown = scale.low == scale.high ? scale
                                                   : Interval{scale.valueAt(std::max(0.0, view.camera.x - reach)),
                                                              scale.valueAt(std::min(1.0, view.camera.x + reach))};
    const bool isWhole = giveWholeNumbers(view.fields);
    const double enough = isWhole ? view.width : std::max(8.0, std::sqrt(static_cast<double>(view.cells.x.count)));
    const auto bins = binsFor(shown, static_cast<std::uint32_t>(std::min<double>(view.width, enough)), isWhole);
    Depiction histogram{bins.second, 1, {scale, bins.first}};
    const std::span<std::uint64_t> counts = makeItems<std::uint64_t>(histogram);

    const double low = bins.first.low;
    const double high = bins.first.high;
    const double steps = low < high ? std::min(bins.second / (high / 2 - low / 2), 1e308) : 0;
    const double outside = bins.second; // Two more bins take what is not shown, and NaNs.
    const std::vector<Cells> shares = sharesOf(view.cells);
    std::mutex mutex;
    parallelFor(shares.size(), [&](std::uint64_t share) {
        std::array<double, stretchLength> values{};
        std::array<int, stretchLength> places{};
        std::vector<std::uint32_t> own(counts.size() + 2);
        forEachStretch(depicted, shares[share], [&](const Batch& batch, Range elements, std::uint64_t, std::uint64_t) {
            batch.readLengths(view.fields, elements, values.data());
            vectorised([=, &values, &places] {
                for (std::uint64_t k = 0; k < elements.count; ++k) {
                    const double value = values[k];
                    double place = (value / 2 - low / 2) * steps;
                    place = place < outside - 1 ? place : outside - 1;
                    place = value < low ? outside : place;
                    place = value > high ? outside : place;
                    places[k] = static_cast<int>(std::isnan(value) ? outside + 1 : place);
                }
            });
            for (std::uint64_t k = 0; k < elements.count; ++k)
                ++own[places[k]];
        });
        const std::lock_guard lock(mutex);
        for (std::size_t bin = 0; bin < counts.size(); ++bin)
            counts[bin] += own[bin];
        histogram.nans += own.back();
    });
    return histogram;
}

} // namespace kp
