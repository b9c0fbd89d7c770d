#include "data/pictures/picture_projection.h"

#include <cmath>

namespace kp {

Projection::Projection(const PictureView& view, const std::vector<Interval>& bounds) {
    const std::size_t dimensions = std::min<std::size_t>(view.fields.size(), 3);
    const bool turns = dimensions == 3;
    Point reach{};
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
        m_middle[axis] = bounds[axis].valueAt(0.5);
        reach[axis] = bounds[axis].high / 2 - bounds[axis].low / 2;
    }
    // Axes share one unit, so that shapes are true, unless that would flatten the picture to nothing.
    const double longest = std::ranges::max(reach);
    const double flattest = turns ? 50 : 5;
    Point unit{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double own = reach[axis] > 0 && reach[axis] * flattest < longest ? reach[axis] : longest;
        unit[axis] = own > 0 ? std::min(1 / own, 1e300) : 0;
    }

    const double yaw = turns ? view.camera.yaw : 0;
    const double pitch = turns ? view.camera.pitch : 0;
    m_rows = {Point{std::cos(yaw), 0, -std::sin(yaw)},
              Point{-std::sin(pitch) * std::sin(yaw), std::cos(pitch), -std::sin(pitch) * std::cos(yaw)},
              Point{std::cos(pitch) * std::sin(yaw), std::sin(pitch), std::cos(pitch) * std::cos(yaw)}};
    const double side = std::min(view.width, view.height) * view.camera.zoom;
    const double pixels = side * (turns ? 0.39 : 0.47);
    const Point stretch{pixels, -pixels, 0.5 / std::sqrt(3.0)};
    for (std::size_t row = 0; row < 3; ++row)
        for (std::size_t axis = 0; axis < 3; ++axis)
            m_rows[row][axis] *= stretch[row] * unit[axis];
    m_shift = {view.width / 2.0 + (0.5 - view.camera.x) * side, view.height / 2.0 + (0.5 - view.camera.y) * side, 0.5};
}

} // namespace kp
