#include "base/failure.h"
#include "data/fills.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace kp {
namespace {

/// Output number `position` of the SplitMix64 generator. Saved setups depend on these bits: they must never change.
constexpr std::uint64_t randomBits(std::uint64_t state, std::uint64_t position) {
    std::uint64_t z = state + (position + 1) * 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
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
          m_state(randomBits(seed, 0)) {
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
        // Copies, because stores through `to` could alias members and force a reload at every turn.
        const auto least = loadAs<T>(m_bounds[lane].least.data());
        const auto greatest = loadAs<T>(m_bounds[lane].greatest.data());
        const std::size_t lanes = m_bounds.size();
        const std::size_t stride = layout().size();
        const std::uint64_t state = m_state;
        const double low = m_low;
        const double width = m_width;
        to += layout().fields()[lane].offset;
        for (std::uint64_t element = range.first; element < range.end(); ++element, to += stride) {
            const std::uint64_t bits = randomBits(state, element * lanes + lane);
            if constexpr (std::is_integral_v<T>) {
                const auto choices = static_cast<unsigned __int128>(Wide{greatest} - least + 1);
                storeAs(static_cast<T>(least + static_cast<Wide>(choices * bits >> 64)), to);
            } else {
                const double unit = std::bit_cast<double>(bits >> 12 | 0x3FF0000000000000) - 1;
                storeAs(std::min(std::max(roundedTo<T>(low + unit * width), least), greatest), to);
            }
        }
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
