#pragma once

#include "data/pictures/picture_view.h"

#include <array>

namespace kp {

/// Opaque ARGB pixels, from a scale's low end to its high one.
using Ramp = std::array<std::uint32_t, 256>;

/// No ramp comes near it.
inline constexpr std::uint32_t nanColour = 0xFFFF2BD6;

/// It grows steadily lighter, so its order survives colour blindness and a grey print.
const Ramp& heatRamp();
/// Of a heat map or a grey image. That of a difference in one field is white in the middle.
const Ramp& rampFor(const PictureView& view, bool isDifference);

bool areOpaque(std::span<const std::uint32_t> pixels);

/// Values beyond the scale get the colour of its end. Returns how many were NaN.
std::uint64_t colour(std::span<const double> values, const Interval& scale, const Ramp& ramp, std::uint32_t* to);

} // namespace kp
