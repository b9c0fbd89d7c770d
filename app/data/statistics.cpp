#include "data/statistics.h"

#include "base/lists.h"
#include "base/parallel.h"
#include "data/number_text.h"
#include "data/vectorised.h"

#include <array>
#include <cmath>
#include <limits>

namespace kp {
namespace {

/// For one piece, whose sum of narrow integers fits in 64 bits.
template <class T>
Statistics statisticsOfIntegers(const std::byte* first, std::uint64_t count, auto stride) {
    T min = std::numeric_limits<T>::max();
    T max = std::numeric_limits<T>::min();
    std::conditional_t<sizeof(T) == 8, Wide, std::int64_t> sum = 0;
    for (std::uint64_t k = 0; k < count; ++k) {
        const T value = loadAs<T>(first + k * stride);
        min = std::min(min, value);
        max = std::max(max, value);
        sum += value;
    }
    return {count, 0, static_cast<long double>(min), static_cast<long double>(max), static_cast<long double>(sum)};
}

/// The compiler may not reorder floats to fill its vectors, so this keeps a row of running figures itself.
template <class T>
Statistics statisticsOfFloats(const std::byte* first, std::uint64_t count, auto stride) {
    using Value = std::conditional_t<sizeof(T) == 8, double, float>;
    constexpr std::size_t width = 64;
    std::array<Value, width> min{};
    std::array<Value, width> max{};
    std::array<double, width> sum{};
    std::array<Value, width> nans{};
    min.fill(INFINITY);
    max.fill(-INFINITY);
    const auto addRow = [&](const std::byte* row, std::size_t length) {
        for (std::size_t k = 0; k < length; ++k) {
            const auto value = static_cast<Value>(loadAs<T>(row + k * stride));
            min[k] = value < min[k] ? value : min[k];
            max[k] = value > max[k] ? value : max[k];
            sum[k] += std::isnan(value) ? 0 : value;
            nans[k] += std::isnan(value) ? 1 : 0;
        }
    };
    for (std::uint64_t row = 0; row < count / width; ++row)
        addRow(first + row * width * stride, width);
    addRow(first + count / width * width * stride, count % width);
    Statistics total{count};
    for (std::size_t k = 0; k < std::min<std::uint64_t>(count, width); ++k)
        total.add({0, static_cast<std::uint64_t>(nans[k]), min[k], max[k], sum[k]});
    return total;
}

template <class T>
Statistics statisticsOfColumn(const std::byte* first, std::uint64_t count, std::size_t stride) {
    return vectorised<T>(stride, [=](auto step) {
        if constexpr (std::is_integral_v<T>)
            return statisticsOfIntegers<T>(first, count, step);
        else
            return statisticsOfFloats<T>(first, count, step);
    });
}

std::string extremeText(long double value, Scalar scalar) {
    if (!isFloating(scalar))
        return fmt::format("{:.0f}", value);
    std::array<std::byte, 8> bytes{};
    visitScalar(scalar, [&]<class T>(T) { storeAs(roundedTo<T>(static_cast<double>(value)), bytes.data()); });
    return decimalText(scalar, bytes.data());
}

} // namespace

void Statistics::add(const Statistics& other) {
    // A mix of types has no one precision; double shows them all.
    const bool mixed = count > 0 && widest != other.widest && (isFloating(widest) || isFloating(other.widest));
    widest = mixed ? Scalar::Double : std::max(widest, other.widest);
    count += other.count;
    nans += other.nans;
    min = std::min(min, other.min);
    max = std::max(max, other.max);
    sum += other.sum;
}

std::string Statistics::describe() const {
    std::string text = fmt::format("count {}{}", count, nans > 0 ? " · " + counted(nans, "NaN") : "");
    if (count > nans)
        text += fmt::format(" · min {} · max {} · mean {:.7g} · sum {}", extremeText(min, widest),
                            extremeText(max, widest), static_cast<double>(sum / static_cast<long double>(count - nans)),
                            !isFloating(widest) && std::abs(sum) < 0x1p64L ? fmt::format("{:.0f}", sum)
                                                                           : fmt::format("{:.9g}", sum));
    return text;
}

Statistics statisticsOf(const Elements& elements, const std::vector<Range>& ranges,
                        const std::vector<std::size_t>& columns, const std::stop_token& stop) {
    std::vector<Range> pieces;
    for (const Range& range : ranges)
        if (range.end() <= elements.count())
            append(pieces, elements.pieces(range));
    std::vector<Statistics> parts(pieces.size());
    parallelFor(pieces.size(), [&](std::uint64_t index) {
        if (stop.stop_requested())
            return;
        const Piece piece(elements, pieces[index]);
        for (const std::size_t column : columns) {
            const Field& field = elements.layout().columns().at(column);
            Statistics part = visitScalar(field.scalar, [&]<class T>(T) {
                return statisticsOfColumn<T>(piece.data() + field.offset, pieces[index].count,
                                             elements.layout().size());
            });
            part.widest = field.scalar;
            parts[index].add(part);
        }
    });
    Statistics total;
    for (const Statistics& part : parts)
        total.add(part);
    return total;
}

} // namespace kp
