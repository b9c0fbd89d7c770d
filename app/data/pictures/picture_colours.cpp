#include "data/pictures/picture_colours.h"

#include "data/vectorised.h"

#include <cmath>

namespace kp {
namespace {

Ramp rampThrough(const std::vector<std::uint32_t>& stops) {
    Ramp ramp{};
    for (std::size_t index = 0; index < ramp.size(); ++index) {
        const double place = static_cast<double>(index * (stops.size() - 1)) / (ramp.size() - 1);
        const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
        ramp[index] = 0xFF000000;
        for (const int shift : {0, 8, 16})
            ramp[index] |= std::lround(std::lerp(stops[stop] >> shift & 255, stops[stop + 1] >> shift & 255,
                                                 place - static_cast<double>(stop)))
                           << shift;
    }
    return ramp;
}

} // namespace

const Ramp& heatRamp() {
    static const Ramp ramp = rampThrough({0x0D1033, 0x1F3A8A, 0x1E74A8, 0x22A699, 0x7CCB5E, 0xF2DC4B, 0xFFFBD9});
    return ramp;
}

const Ramp& rampFor(const PictureView& view, bool isDifference) {
    static const Ramp twoSided = rampThrough({0x17408F, 0x5B9BE0, 0xF7F7F7, 0xF29B4B, 0x9C2A0E});
    static const Ramp grey = rampThrough({0x000000, 0xFFFFFF});
    return isDifference && view.fields.size() == 1 ? twoSided : view.kind == PictureKind::Image ? grey : heatRamp();
}

bool areOpaque(std::span<const std::uint32_t> pixels) {
    return vectorised([=] {
        std::uint32_t common = ~0U;
        for (const std::uint32_t pixel : pixels)
            common &= pixel;
        return common >> 24 == 0xFF;
    });
}

std::uint64_t colour(std::span<const double> values, const Interval& scale, const Ramp& ramp, std::uint32_t* to) {
    constexpr double last = 255;
    // Halved, so that the widest scale does not overflow.
    const double steps = scale.low < scale.high ? std::min(last / (scale.high / 2 - scale.low / 2), 1e308) : 1e308;
    const double low = scale.low / 2;
    const std::uint64_t nans = vectorised([=] {
        std::uint64_t found = 0;
        for (std::size_t k = 0; k < values.size(); ++k) {
            double step = (values[k] / 2 - low) * steps + 0.5;
            step = step > 0 ? step : 0;
            to[k] = static_cast<int>(step < last ? step : last);
            found += std::isnan(values[k]);
        }
        return found;
    });
#pragma GCC unroll 8
    for (std::size_t k = 0; k < values.size(); ++k)
        to[k] = ramp[to[k]];
    for (std::size_t k = 0; nans > 0 && k < values.size(); ++k)
        if (std::isnan(values[k]))
            to[k] = nanColour;
    return nans;
}

} // namespace kp
