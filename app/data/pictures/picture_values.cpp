#include "data/pictures/picture_values.h"

#include "base/parallel.h"
#include "data/vectorised.h"

#include <array>
#include <cmath>

namespace kp {
namespace {

/// Exact for 64-bit integers that are close, and zero for equal infinities.
template <class T>
double differenceOf(T a, T b) {
    if constexpr (std::is_integral_v<T>)
        return static_cast<double>(Wide{a} - Wide{b});
    else
        return a == b ? 0 : static_cast<double>(a) - static_cast<double>(b);
}

Stroke carefulStrokeOf(std::span<const double> values) {
    Stroke stroke{.first = values.front(), .last = values.back()};
    for (const double value : values) {
        if (std::isfinite(value))
            stroke.finite.add({value, value});
        else
            ++(std::isnan(value) ? stroke.nans : stroke.infinities);
    }
    return stroke;
}

} // namespace

const Strings& pictureKindNames() {
    static const Strings names{"line", "histogram", "heat", "image", "points"};
    return names;
}

Batch::Batch(const Depicted& depicted, Range range)
    : m_first(range.first), m_size(depicted.elements.layout().size()), m_piece(depicted.elements, range) {
    if (depicted.minus)
        m_minus.emplace(*depicted.minus, range);
}

const std::byte* Batch::bytesOf(std::uint64_t element) const {
    return m_piece.data() + (element - m_first) * m_size;
}

void Batch::read(const Field& field, Range range, double* to) const {
    const std::byte* from = bytesOf(range.first) + field.offset;
    const std::size_t size = m_size;
    visitScalar(field.scalar, [&]<class T>(T) {
        if (m_minus) {
            const std::byte* minus = m_minus->data() + (from - m_piece.data());
            for (std::uint64_t k = 0; k < range.count; ++k)
                to[k] = differenceOf(loadAs<T>(from + k * size), loadAs<T>(minus + k * size));
        } else {
            vectorised<T>(size, [=](auto step) {
                for (std::uint64_t k = 0; k < range.count; ++k)
                    to[k] = static_cast<double>(loadAs<T>(from + k * step));
            });
        }
    });
}

void Batch::readLengths(const std::vector<Field>& fields, Range range, double* to) const {
    if (fields.size() == 1)
        return read(fields[0], range, to);
    std::fill_n(to, range.count, 0.0);
    std::vector<double> part(range.count);
    for (const Field& field : fields) {
        read(field, range, part.data());
        for (std::uint64_t k = 0; k < range.count; ++k)
            to[k] += part[k] * part[k];
    }
    for (std::uint64_t k = 0; k < range.count; ++k)
        to[k] = std::sqrt(to[k]);
}

void forEachStretch(const Depicted& depicted, const Cells& cells, const StretchVisitor& visit) {
    // Each read costs a map, so rows are read together, with what lies between them.
    constexpr std::uint64_t batchBytes = 1 << 19;
    const std::uint64_t batchLength = std::max<std::uint64_t>(1, batchBytes / depicted.elements.layout().size());
    for (const Range& rows : cut(cells.y, std::max<std::uint64_t>(1, batchLength / std::max(cells.stride, 1UL)))) {
        for (const Range& columns : cut(cells.x, batchLength)) {
            const std::uint64_t first = cells.elementAt(columns.first, rows.first);
            const Batch batch(depicted, {first, cells.elementAt(columns.end(), rows.end() - 1) - first});
            for (std::uint64_t row = rows.first; row < rows.end(); ++row)
                for (std::uint64_t column = columns.first; column < columns.end(); column += stretchLength)
                    visit(batch, {cells.elementAt(column, row), std::min(stretchLength, columns.end() - column)},
                          column, row);
        }
    }
}

std::vector<Cells> sharesOf(const Cells& cells) {
    constexpr std::uint64_t shareLength = 1 << 17;
    std::vector<Cells> shares;
    for (const Range& rows : cut(cells.y, std::max<std::uint64_t>(1, shareLength / cells.x.count)))
        for (const Range& columns : cut(cells.x, shareLength))
            shares.push_back({columns, rows, cells.stride, cells.origin});
    return shares;
}

Stroke strokeOf(std::span<const double> values) {
    // Compilers do not vectorise a minimum of floats by themselves, as NaNs make its order matter.
    using Pair = double __attribute__((vector_size(16)));
    constexpr std::size_t pairs = 4;
    constexpr std::size_t step = 2 * pairs;
    if (values.size() < step)
        return carefulStrokeOf(values);
    std::array<Pair, pairs> low{};
    std::array<Pair, pairs> high{};
    std::array<Pair, pairs> sum{};
    low.fill(Pair{values[0], values[0]});
    high = low;
    for (std::size_t next = 0; next < values.size(); next += step) {
        const std::byte* from = std::as_bytes(values.subspan(std::min(next, values.size() - step))).data();
        for (std::size_t k = 0; k < pairs; ++k) {
            const auto pair = loadAs<Pair>(from + k * sizeof(Pair));
            low[k] = pair < low[k] ? pair : low[k];
            high[k] = pair > high[k] ? pair : high[k];
            sum[k] += pair;
        }
    }
    Stroke stroke{.first = values.front(), .last = values.back()};
    for (std::size_t k = 0; k < pairs; ++k) {
        if (!std::isfinite(sum[k][0] + sum[k][1]))
            return carefulStrokeOf(values);
        stroke.finite.add({std::min(low[k][0], low[k][1]), std::max(high[k][0], high[k][1])});
    }
    return stroke;
}

void extend(Stroke& stroke, const Stroke& next) {
    if (stroke.finite.isEmpty() && stroke.nans + stroke.infinities == 0)
        stroke.first = next.first;
    stroke.last = next.last;
    stroke.finite.add(next.finite);
    stroke.nans += next.nans;
    stroke.infinities += next.infinities;
}

Stroke strokeOf(const Depicted& depicted, const Cells& cells, const std::vector<Field>& fields) {
    const std::vector<Cells> shares = sharesOf(cells);
    std::vector<Stroke> strokes(shares.size());
    parallelFor(shares.size(), [&](std::uint64_t index) {
        std::array<double, stretchLength> values{};
        forEachStretch(depicted, shares[index], [&](const Batch& batch, Range elements, std::uint64_t, std::uint64_t) {
            batch.readLengths(fields, elements, values.data());
            extend(strokes[index], strokeOf({values.data(), elements.count}));
        });
    });
    Stroke whole;
    for (const Stroke& stroke : strokes)
        extend(whole, stroke);
    return whole;
}

Interval scaleOf(const PictureView& view, std::size_t index, const std::function<Interval()>& find) {
    Interval scale = index < view.scales.size() ? view.scales[index] : Interval();
    if (scale.isEmpty() || view.widensScales)
        scale.add(find());
    return scale.isEmpty() ? Interval{0, 0} : scale;
}

Range cellsUnder(Range pixels, std::uint64_t count, Range cells) {
    const auto edge = [&](std::uint64_t pixel) {
        return static_cast<std::uint64_t>(Wide{pixel} * cells.count / count);
    };
    return {cells.first + edge(pixels.first), edge(pixels.end()) - edge(pixels.first)};
}

} // namespace kp
