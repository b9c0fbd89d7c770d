#pragma once

#include "data/pictures/picture_view.h"

#include <array>

namespace kp {

/// Where points land in a picture, with y upwards. The runner draws the points by it, and the window their axes.
class Projection {
public:
    using Point = std::array<double, 3>;

    /// `bounds` has an interval for each of the view's fields.
    Projection(const PictureView& view, const std::vector<Interval>& bounds);

    /// The pixel's x and y, and a nearness from 0 to 1.
    Point operator()(const Point& point) const {
        Point place{};
        for (std::size_t axis = 0; axis < 3; ++axis)
            place[axis] = m_rows[axis][0] * (point[0] - m_middle[0]) + m_rows[axis][1] * (point[1] - m_middle[1]) +
                          m_rows[axis][2] * (point[2] - m_middle[2]) + m_shift[axis];
        return place;
    }

private:
    std::array<Point, 3> m_rows{};
    Point m_middle{};
    Point m_shift{};
};

} // namespace kp
