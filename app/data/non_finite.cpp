#include "data/non_finite.h"

#include "base/parallel.h"
#include "data/vectorised.h"

#include <cmath>
#include <mutex>

namespace kp {
namespace {

/// For each number of a piece, in order; nothing for a finite one.
using Kinds = std::vector<std::optional<NonFinite>>;

template <class T>
bool anyExponentIsFull(const std::byte* first, std::uint64_t count, std::size_t stride) {
    using Bits = std::conditional_t<sizeof(T) == 2, std::uint16_t,
                                    std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>;
    constexpr auto exponent = static_cast<Bits>(sizeof(T) == 2 ? 0x7C00 : sizeof(T) == 4 ? 0x7F800000 : 0x7FFULL << 52);
    return vectorised<T>(stride, [=](auto step) {
        Bits found = 0;
        for (std::uint64_t k = 0; k < count; ++k)
            found |= (loadAs<Bits>(first + k * step) & exponent) == exponent;
        return found != 0;
    });
}

/// The quick test that nearly every piece ends with.
bool holdsNonFinite(const Layout& layout, const std::byte* data, std::uint64_t count) {
    const auto holds = [&](const Field& field, std::uint64_t values, std::size_t stride) {
        return visitScalar(field.scalar, [&]<class T>(T) {
            if constexpr (std::is_integral_v<T>)
                return false;
            else
                return anyExponentIsFull<T>(data + field.offset, values, stride);
        });
    };
    const std::vector<Field>& fields = layout.fields();
    if (layout.isUniform() && !layout.hasPadding())
        return holds(fields.front(), count * fields.size(), sizeOf(fields.front().scalar));
    return std::ranges::any_of(fields, [&](const Field& field) { return holds(field, count, layout.size()); });
}

Kinds kindsIn(const Layout& layout, const std::byte* data, std::uint64_t count) {
    const std::vector<Field>& fields = layout.fields();
    Kinds kinds(count * fields.size());
    for (std::size_t lane = 0; lane < fields.size(); ++lane)
        visitScalar(fields[lane].scalar, [&]<class T>(T) {
            for (std::uint64_t k = 0; k < count; ++k) {
                const auto value = static_cast<double>(loadAs<T>(data + k * layout.size() + fields[lane].offset));
                if (!std::isfinite(value))
                    kinds[k * fields.size() + lane] = std::isnan(value) ? NonFinite::NaN : NonFinite::Infinity;
            }
        });
    return kinds;
}

/// Empty if all are finite.
Kinds kindsIn(const Elements& elements, Range range) {
    const Piece piece(elements, range);
    return holdsNonFinite(elements.layout(), piece.data(), range.count)
               ? kindsIn(elements.layout(), piece.data(), range.count)
               : Kinds();
}

void forgetGiven(Kinds& kinds, const BeforeAndAfter& given, Range range) {
    const Kinds before = kindsIn(*given.before, range);
    const Kinds after = before.empty() ? Kinds() : kindsIn(*given.after, range);
    for (std::size_t k = 0; k < after.size(); ++k)
        if (kinds[k] == before[k] && kinds[k] == after[k])
            kinds[k].reset();
}

} // namespace

std::string countedNonFinite(std::uint64_t count, NonFinite kind) {
    if (kind == NonFinite::NaN)
        return counted(count, "NaN");
    return fmt::format("{} {}", count, count == 1 ? "infinity" : "infinities");
}

void CellTally::add(const CellTally& other) {
    if (other.count > 0 && (count == 0 || other.element < element)) {
        element = other.element;
        field = other.field;
    }
    count += other.count;
}

NonFiniteCells findNonFinite(const Elements& elements, const std::vector<BeforeAndAfter>& given) {
    if (!elements.layout().hasFloats())
        return {};
    const std::size_t lanes = elements.layout().fields().size();
    const std::vector<Range> pieces = elements.pieces();
    NonFiniteCells total;
    std::mutex mutex;
    parallelFor(pieces.size(), [&](std::uint64_t index) {
        const Range range = pieces[index];
        Kinds kinds = kindsIn(elements, range);
        if (kinds.empty())
            return;
        for (const BeforeAndAfter& other : given)
            if (const Layout& layout = other.before->layout();
                other.before->count() == elements.count() && layout.fields().size() == lanes && layout.hasFloats())
                forgetGiven(kinds, other, range);
        const auto tallyOf = [&](NonFinite kind) {
            const auto first = static_cast<std::size_t>(std::find(kinds.begin(), kinds.end(), kind) - kinds.begin());
            return CellTally{static_cast<std::uint64_t>(std::count(kinds.begin(), kinds.end(), kind)),
                             range.first + first / lanes, first % lanes};
        };
        const NonFiniteCells part{tallyOf(NonFinite::NaN), tallyOf(NonFinite::Infinity)};
        const std::lock_guard lock(mutex);
        total.nans.add(part.nans);
        total.infinities.add(part.infinities);
    });
    return total;
}

} // namespace kp
