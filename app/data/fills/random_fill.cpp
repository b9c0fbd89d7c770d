#include "base/failure.h"
#include "data/fills/fills.h"
#include "data/vectorised.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace kp {
namespace {

// The SplitMix64 generator. Saved setups depend on these bits: they must never change.
constexpr std::uint64_t counterStep = 0x9E3779B97F4A7C15;

constexpr std::uint64_t counterAt(std::uint64_t state, std::uint64_t position) {
    return state + (position + 1) * counterStep;
}

constexpr std::uint64_t mixed(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
}

/// The whole part of `choices * bits / 2^64`. Narrow types get it from the halves of `bits`, which vectors can
/// multiply.
template <class T>
std::uint64_t scaled(std::uint64_t bits, Wide choices) {
    if constexpr (sizeof(T) == 8)
        return static_cast<std::uint64_t>(static_cast<unsigned __int128>(choices) * bits >> 64);
    const auto narrow = static_cast<std::uint64_t>(choices);
    return (narrow * (bits >> 32) + (narrow * (bits & 0xFFFFFFFF) >> 32)) >> 32;
}

template <class T>
T neighbour(T value, bool upwards) {
    if constexpr (std::is_same_v<T, Half>) {
        const int away = value.isNegative() == upwards ? -1 : 1;
        value.setBits(value.isZero() ? (upwards ? 0x0001 : 0x8001) : value.bits() + away);
        return value;
    } else {
        return std::nextafter(value, upwards ? T(INFINITY) : T(-INFINITY));
    }
}

/// The least and greatest values of one scalar type that lie in the range.
struct Bounds {
    std::array<std::byte, 8> least{};
    std::array<std::byte, 8> greatest{};
};

Bounds boundsOf(Scalar scalar, const Number& low, const Number& high) {
    Bounds bounds;
    (isFloating(scalar) ? low : low.ceil()).store(scalar, bounds.least.data());
    (isFloating(scalar) ? high : high.ceil() - Number::whole(1)).store(scalar, bounds.greatest.data());
    visitScalar(scalar, [&]<class T>(T) {
        auto least = loadAs<T>(bounds.least.data());
        auto greatest = loadAs<T>(bounds.greatest.data());
        if constexpr (!std::is_integral_v<T>) {
            least = least < low.real() ? neighbour(least, true) : least;
            greatest = greatest >= high.real() ? neighbour(greatest, false) : greatest;
        }
        if (!(least <= greatest) || !std::isfinite(high.real() - low.real()))
            refuse("No {} can be drawn from {} up to, but not including, {}.", nameOf(scalar), low.text(), high.text());
        storeAs(least, bounds.least.data());
        storeAs(greatest, bounds.greatest.data());
    });
    return bounds;
}

class Random final : public Elements {
public:
    Random(Layout layout, Sizes shape, const Number& low, const Number& high, std::uint64_t seed)
        : Elements(std::move(layout), std::move(shape)), m_low(low.real()), m_width(high.real() - low.real()),
          m_state(mixed(counterAt(seed, 0))) {
        for (const Field& field : this->layout().fields())
            m_bounds.push_back(boundsOf(field.scalar, low, high));
    }

    void copy(Range range, std::byte* to) const override {
        if (layout().hasPadding())
            std::memset(to, 0, range.count * layout().size());
        for (std::size_t lane = 0; lane < m_bounds.size(); ++lane)
            visitScalar(layout().fields()[lane].scalar, [&]<class T>(T) { fillLane<T>(lane, range, to); });
    }

private:
    template <class T>
    void fillLane(std::size_t lane, Range range, std::byte* to) const {
        // Where all fields are alike and there are no gaps, the first lane's loop does them all.
        const std::size_t lanes = m_bounds.size();
        const bool isDense = layout().isUniform() && !layout().hasPadding();
        if (isDense && lane > 0)
            return;
        const auto least = loadAs<T>(m_bounds[lane].least.data());
        const auto greatest = loadAs<T>(m_bounds[lane].greatest.data());
        const std::uint64_t count = isDense ? range.count * lanes : range.count;
        const std::uint64_t step = isDense ? 1 : lanes;
        const std::uint64_t first = range.first * lanes + lane;
        to += layout().fields()[lane].offset;
        const double low = m_low;
        const double width = m_width;
        const auto valueOf = [=](std::uint64_t bits) -> T {
            if constexpr (std::is_integral_v<T>) {
                return static_cast<T>(least + scaled<T>(bits, Wide{greatest} - least + 1));
            } else {
                const double unit = std::bit_cast<double>(bits >> 12 | 0x3FF0000000000000) - 1;
                return std::min(std::max(roundedTo<T>(low + unit * width), least), greatest);
            }
        };
        vectorised<T>(isDense ? sizeof(T) : layout().size(), [=, state = m_state](auto stride) {
            // In two short loops the processor overlaps more turns than in one long one.
            alignas(64) std::array<std::uint64_t, 256> bits; // NOLINT: filled below
            std::uint64_t counter = counterAt(state, first);
            for (std::uint64_t done = 0; done < count; done += bits.size()) {
                const std::size_t length = std::min<std::uint64_t>(bits.size(), count - done);
                for (std::size_t k = 0; k < length; ++k, counter += step * counterStep)
                    bits[k] = mixed(counter);
                for (std::size_t k = 0; k < length; ++k)
                    storeAs(valueOf(bits[k]), to + (done + k) * stride);
            }
        });
    }

    double m_low;
    double m_width;
    std::uint64_t m_state;
    std::vector<Bounds> m_bounds;
};

} // namespace

SharedElements randomFill(Layout layout, Sizes shape, const Number& low, const Number& high, std::uint64_t seed) {
    return std::make_shared<Random>(std::move(layout), std::move(shape), low, high, seed);
}

} // namespace kp
