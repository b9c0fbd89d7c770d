#include "data/statistics.h"

#include "base/lists.h"
#include "base/parallel.h"
#include "data/number_text.h"

#include <array>
#include <cmath>
#include <limits>

namespace kp {
namespace {

template <class T>
Statistics statisticsOfColumn(const std::byte* first, std::uint64_t count, std::size_t stride) {
    constexpr bool whole = std::is_integral_v<T>;
    using Value = std::conditional_t<whole, T, double>;
    using Limits = std::numeric_limits<Value>;
    Value min = whole ? Limits::max() : Limits::infinity();
    Value max = whole ? Limits::min() : static_cast<Value>(-Limits::infinity());
    std::conditional_t<whole, Wide, double> sum = 0;
    std::uint64_t nans = 0;
    for (std::uint64_t k = 0; k < count; ++k) {
        const auto value = static_cast<Value>(loadAs<T>(first + k * stride));
        if (!whole && std::isnan(value)) {
            ++nans;
            continue;
        }
        min = std::min(min, value);
        max = std::max(max, value);
        sum += value;
    }
    return {count, nans, static_cast<long double>(min), static_cast<long double>(max), static_cast<long double>(sum)};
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
    std::string text = fmt::format("count {}", count);
    if (count > nans)
        text += fmt::format(" · min {} · max {} · mean {:.7g} · sum {}", extremeText(min, widest),
                            extremeText(max, widest), static_cast<double>(sum / static_cast<long double>(count - nans)),
                            !isFloating(widest) && std::abs(sum) < 0x1p64L ? fmt::format("{:.0f}", sum)
                                                                           : fmt::format("{:.9g}", sum));
    return nans > 0 ? text + " · " + counted(nans, "NaN") : text;
}

Statistics statisticsOf(const Elements& elements, const std::vector<Range>& ranges,
                        const std::vector<std::size_t>& columns) {
    std::vector<Range> pieces;
    for (const Range& range : ranges)
        if (range.end() <= elements.count())
            append(pieces, elements.pieces(range));
    std::vector<Statistics> parts(pieces.size());
    parallelFor(pieces.size(), [&](std::uint64_t index) {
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
