#include "base/parallel.h"
#include "data/pictures/picture_colours.h"
#include "data/pictures/pictures.h"
#include "data/vectorised.h"

#include <atomic>
#include <cmath>

namespace kp {
namespace {

/// A rectangle of the picture's pixels, and the cells under it.
struct Tile {
    Cells cells;
    std::uint64_t width;
    std::vector<std::uint64_t> edges; ///< Where each column of pixels begins among the cells, and where the last ends.
    std::vector<Range> rows;          ///< The cells of each row of pixels.
    std::uint32_t* pixels;
    std::uint64_t stride;

    bool isOneToOne() const { return cells.x.count == width && cells.y.count == rows.size(); }
};

Depiction paintTiles(const PictureView& view, const std::function<std::uint64_t(const Tile&)>& paintAndCountNaNs) {
    const Cells& all = view.cells;
    Depiction picture{static_cast<std::uint32_t>(std::min<std::uint64_t>(view.width, all.x.count)),
                      static_cast<std::uint32_t>(std::min<std::uint64_t>(view.height, all.y.count))};
    const std::span<std::uint32_t> pixels = makeItems<std::uint32_t>(picture);
    constexpr std::uint64_t widest = 1 << 14;
    constexpr std::uint64_t largest = 1 << 17;
    const std::uint64_t across = std::min<std::uint64_t>(picture.width, (all.x.count + widest - 1) / widest);
    const std::uint64_t down =
        std::min<std::uint64_t>(picture.height, all.x.count / across * all.y.count / largest + 1);
    std::atomic<std::uint64_t> nans = 0;
    parallelFor(across * down, [&](std::uint64_t index) {
        const Range x = cellsUnder({index % across, 1}, across, {0, picture.width});
        const Range y = cellsUnder({index / across, 1}, down, {0, picture.height});
        Tile tile{{cellsUnder(x, picture.width, all.x), cellsUnder(y, picture.height, all.y), all.stride, all.origin},
                  x.count,
                  {0},
                  {},
                  &pixels[y.first * picture.width + x.first],
                  picture.width};
        for (std::uint64_t column = x.first; column < x.end(); ++column)
            tile.edges.push_back(cellsUnder({column, 1}, picture.width, all.x).end() - tile.cells.x.first);
        for (std::uint64_t row = y.first; row < y.end(); ++row)
            tile.rows.push_back(cellsUnder({row, 1}, picture.height, all.y));
        nans += paintAndCountNaNs(tile);
    });
    picture.nans = nans;
    return picture;
}

/// Calls `add` for each stretch, with its place in the tile's row, and `finish` when a row of pixels is complete.
void forEachPixelRow(const Depicted& depicted, const Tile& tile,
                     const std::function<void(const Batch&, Range elements, std::uint64_t place, bool isFirstRow)>& add,
                     const std::function<void(std::uint32_t* pixels, std::uint64_t rows)>& finish) {
    std::size_t next = 0;
    forEachStretch(depicted, tile.cells, [&](const Batch& batch, Range elements, auto column, auto row) {
        const Range rows = tile.rows[next];
        add(batch, elements, column - tile.cells.x.first, row == rows.first);
        if (row + 1 == rows.end() && column + elements.count == tile.cells.x.end())
            finish(tile.pixels + next++ * tile.stride, rows.count);
    });
}

std::uint64_t paintHeat(const Depicted& depicted, const Tile& tile, const std::vector<Field>& fields,
                        const Interval& scale, const Ramp& ramp) {
    const std::uint64_t length = tile.cells.x.count;
    std::vector<double> values(length);
    std::vector<double> low(length);
    std::vector<double> high(length);
    std::vector<double> sum(length);
    std::uint64_t nans = 0;
    const auto add = [&](const Batch& batch, Range elements, std::uint64_t place, bool isFirstRow) {
        batch.readLengths(fields, elements, &values[place]);
        if (tile.isOneToOne())
            return;
        nans += strokeOf({&values[place], elements.count}).nans;
        for (std::vector<double>* gathered : {&low, &high, &sum})
            if (isFirstRow)
                std::copy_n(&values[place], elements.count, &(*gathered)[place]);
        for (std::uint64_t k = place; !isFirstRow && k < place + elements.count; ++k) {
            low[k] = values[k] < low[k] ? values[k] : low[k];
            high[k] = values[k] > high[k] ? values[k] : high[k];
            sum[k] += values[k];
        }
    };
    forEachPixelRow(depicted, tile, add, [&](std::uint32_t* pixels, std::uint64_t rows) {
        if (tile.isOneToOne()) {
            nans += colour(values, scale, ramp, pixels);
            return;
        }
        for (std::uint64_t x = 0; x < tile.width; ++x) {
            Interval extent;
            double total = 0;
            for (std::uint64_t k = tile.edges[x]; k < tile.edges[x + 1]; ++k) {
                extent.add({low[k], high[k]});
                total += sum[k];
            }
            // The end that is farther from the mean stands out; an infinite or NaN total stands for its cause.
            const auto count = static_cast<double>(rows * (tile.edges[x + 1] - tile.edges[x]));
            const double standout = (extent.low + extent.high) * count < 2 * total ? extent.low : extent.high;
            values[x] = std::isfinite(total) ? standout : total;
        }
        colour({values.data(), tile.width}, scale, ramp, pixels);
    });
    return nans;
}

/// Whether the elements are four lanes of `scalar`, red first.
bool areRgba(Scalar scalar, const Depicted& depicted, const std::vector<Field>& fields) {
    for (std::size_t lane = 0; lane < fields.size(); ++lane)
        if (fields[lane].scalar != scalar || fields[lane].offset != lane * sizeOf(scalar))
            return false;
    return depicted.elements.layout().size() == 4 * sizeOf(scalar) && !depicted.minus;
}

/// Turns floats from 0 to 1 into bytes. Returns false if any is NaN.
bool makeLevels(const std::byte* floats, std::uint64_t count, std::byte* to) {
    return vectorised([=] {
        int nans = 0;
        for (std::uint64_t k = 0; k < count; ++k) {
            const auto value = loadAs<float>(floats + k * sizeof(float));
            float level = value * 255 + 0.5F;
            level = level > 0 ? level : 0;
            to[k] = static_cast<std::byte>(static_cast<int>(level < 255 ? level : 255));
            nans += std::isnan(value);
        }
        return nans == 0;
    });
}

/// Makes premultiplied pixels of elements.
class Colourer {
public:
    Colourer(const Depicted& depicted, const std::vector<Field>& fields, const Interval& scale)
        : m_fields(fields), m_areBytes(areRgba(Scalar::UChar, depicted, fields) && scale == Interval{0, 255}),
          m_areFloats(areRgba(Scalar::Float, depicted, fields) && scale == Interval{0, 1}), m_low(scale.low),
          m_steps(scale.low < scale.high ? 255 / (scale.high - scale.low) : 0) {}

    /// Returns the places of the elements that hold a NaN.
    std::vector<std::uint64_t> paint(const Batch& batch, Range elements, std::uint32_t* to) {
        std::vector<std::uint64_t> nans;
        const std::uint32_t opaque = m_fields.size() == 3 ? 0xFF000000 : 0;
        const std::byte* given = batch.bytesOf(elements.first);
        if (m_areBytes || (m_areFloats && makeLevels(given, 4 * elements.count, m_levels.data()))) {
            vectorised([=, from = m_areBytes ? given : m_levels.data()] {
                for (std::uint64_t k = 0; k < elements.count; ++k) {
                    const auto abgr = loadAs<std::uint32_t>(from + 4 * k);
                    to[k] = (abgr & 0xFF00FF00) | (abgr & 0xFF) << 16 | (abgr >> 16 & 0xFF) | opaque;
                }
            });
        } else {
            std::fill_n(to, elements.count, opaque);
            for (std::size_t lane = 0; lane < std::min<std::size_t>(m_fields.size(), 4); ++lane)
                addChannel(batch, elements, lane, to, nans);
        }
        premultiply({to, elements.count});
        for (const std::uint64_t place : nans)
            to[place] = nanColour;
        return nans;
    }

private:
    void addChannel(const Batch& batch, Range elements, std::size_t lane, std::uint32_t* to,
                    std::vector<std::uint64_t>& nans) {
        batch.read(m_fields[lane], elements, m_values.data());
        const int shift = std::array{16, 8, 0, 24}[lane];
        const std::uint64_t nanCount = vectorised([=, values = m_values.data(), low = m_low, steps = m_steps] {
            std::uint64_t found = 0;
            for (std::uint64_t k = 0; k < elements.count; ++k) {
                double level = (values[k] - low) * steps + 0.5;
                level = level > 0 ? level : 0;
                to[k] |= static_cast<std::uint32_t>(static_cast<int>(level < 255 ? level : 255)) << shift;
                found += std::isnan(values[k]);
            }
            return found;
        });
        if (nanCount > 0)
            for (std::uint64_t k = 0; k < elements.count; ++k)
                if (std::isnan(m_values[k]))
                    nans.push_back(k);
    }

    static void premultiply(std::span<std::uint32_t> pixels) {
        if (areOpaque(pixels))
            return;
        // Two channels at once, each in 16 bits. Adding a 256th and dropping 8 bits divides by 255.
        constexpr std::uint32_t pair = 0x00FF00FF;
        for (std::uint32_t& pixel : pixels) {
            const std::uint32_t alpha = pixel >> 24;
            const auto scaled = [&](std::uint32_t channels) {
                const std::uint32_t product = (channels & pair) * alpha + 0x00800080;
                return (product + (product >> 8 & pair)) >> 8 & pair;
            };
            pixel = scaled(pixel) | scaled(pixel >> 8 | 0x00FF0000) << 8;
        }
    }

    const std::vector<Field>& m_fields;
    bool m_areBytes;
    bool m_areFloats;
    double m_low;
    double m_steps;
    std::array<double, stretchLength> m_values{};
    std::array<std::byte, 4 * stretchLength> m_levels{};
};

std::uint64_t paintColours(const Depicted& depicted, const Tile& tile, const std::vector<Field>& fields,
                           const Interval& scale) {
    using Channels = float __attribute__((vector_size(16)));
    using Levels = std::uint8_t __attribute__((vector_size(4)));
    using WideLevels = int __attribute__((vector_size(16)));
    Colourer colourer(depicted, fields, scale);
    std::vector<std::uint32_t> row(tile.cells.x.count);
    std::vector<float> sums(4 * row.size());
    std::vector<std::uint64_t> nanColumns;
    std::uint64_t nans = 0;
    const auto add = [&](const Batch& batch, Range elements, std::uint64_t place, bool isFirstRow) {
        for (const std::uint64_t offset : colourer.paint(batch, elements, &row[place]))
            nanColumns.push_back(place + offset);
        if (tile.isOneToOne())
            return;
        const auto* __restrict levels = reinterpret_cast<const std::uint8_t*>(&row[place]);
        float* __restrict to = &sums[4 * place];
        if (isFirstRow)
            std::fill_n(to, 4 * elements.count, 0.0F);
        for (std::uint64_t k = 0; k < 4 * elements.count; ++k)
            to[k] += static_cast<float>(levels[k]);
    };
    forEachPixelRow(depicted, tile, add, [&](std::uint32_t* pixels, std::uint64_t rows) {
        if (tile.isOneToOne())
            std::ranges::copy(row, pixels);
        for (std::uint64_t x = 0; !tile.isOneToOne() && x < tile.width; ++x) {
            Channels total{};
            for (std::uint64_t k = tile.edges[x]; k < tile.edges[x + 1]; ++k)
                total += loadAs<Channels>(reinterpret_cast<const std::byte*>(&sums[4 * k]));
            const auto count = static_cast<std::int64_t>(rows * (tile.edges[x + 1] - tile.edges[x]));
            const auto mean = __builtin_convertvector(total / static_cast<float>(count) + 0.5F, WideLevels);
            storeAs(__builtin_convertvector(mean, Levels), reinterpret_cast<std::byte*>(pixels + x));
        }
        for (const std::uint64_t column : nanColumns)
            pixels[std::ranges::upper_bound(tile.edges, column) - tile.edges.begin() - 1] = nanColour;
        nans += std::exchange(nanColumns, {}).size();
    });
    return nans;
}

} // namespace

Depiction depictHeat(const Depicted& depicted, const PictureView& view) {
    Interval scale = scaleOf(view, 0, [&] { return strokeOf(depicted, view.cells, view.fields).finite; });
    const bool isSignedDifference = depicted.minus && view.fields.size() == 1;
    if (isSignedDifference)
        scale.add({-scale.high, -scale.low});
    const Ramp& ramp = rampFor(view, depicted.minus != nullptr);
    const Interval spread = isSignedDifference && scale.high == 0 ? Interval{-1, 1} : scale;
    Depiction heat =
        paintTiles(view, [&](const Tile& tile) { return paintHeat(depicted, tile, view.fields, spread, ramp); });
    heat.scales = {scale};
    return heat;
}

Depiction depictColours(const Depicted& depicted, const PictureView& view) {
    const Interval scale = view.scales.empty() ? Interval{0, 1} : view.scales[0];
    Depiction image =
        paintTiles(view, [&](const Tile& tile) { return paintColours(depicted, tile, view.fields, scale); });
    image.scales = {scale};
    return image;
}

} // namespace kp
