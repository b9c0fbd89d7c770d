#pragma once

#include "data/elements.h"

#include <limits>

namespace kp {

enum class PictureKind { Line, Histogram, Heat, Image, Points };

/// As a setup spells them, in the order of PictureKind.
const Strings& pictureKindNames();

/// It starts empty, and grows to hold what is added.
struct Interval {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    bool isEmpty() const { return !(low <= high); }
    /// Where `value` lies, from 0 at the low end to 1 at the high one; one half if the ends are the same.
    double shareOf(double value) const { return low < high ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5; }
    double valueAt(double share) const { return low * (1 - share) + high * share; }
    void add(const Interval& other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
    bool operator==(const Interval&) const = default;
};

/// A rectangle of elements: the cell (x, y) is element `origin + y * stride + x`.
struct Cells {
    Range x;
    Range y{0, 1};
    std::uint64_t stride = 0;
    std::uint64_t origin = 0;

    std::uint64_t elementAt(std::uint64_t column, std::uint64_t row) const { return origin + row * stride + column; }
    bool operator==(const Cells&) const = default;
};

/// The part of a picture that is in view. `x` and `y` are the place in the middle, as shares of the whole.
struct Camera {
    double zoom = 1;
    double x = 0.5;
    double y = 0.5;
    double yaw = 0.6; ///< In radians, as is `pitch`. They turn only points in three dimensions.
    double pitch = 0.5;

    bool operator==(const Camera&) const = default;
};

/// How some elements are to be reduced to `width` × `height` pixels.
struct PictureView {
    PictureKind kind = PictureKind::Line;
    /// Line: one for each curve. Heat: one, or those of a vector whose length is shown. Image: grey, RGB or RGBA.
    /// Points: x, y, perhaps z, and then perhaps the one that gives the colour.
    std::vector<Field> fields;
    Cells cells; ///< A line, a histogram and points take one row.
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    std::vector<Interval> scales; ///< As in Depiction. Without them, the values set the scales.
    bool widensScales = false;    ///< Whether values outside the given scales widen them.
    Camera camera;                ///< For a histogram and points; the others have their cells.

    bool operator==(const PictureView&) const = default;
};

/// What one column of pixels of a line plot covers.
struct Stroke {
    Interval finite;
    double first = 0;
    double last = 0;
    std::uint64_t nans = 0;
    std::uint64_t infinities = 0;
};

struct Depiction {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// Of the values. A histogram has that of its bins after it, and points have one for each field.
    std::vector<Interval> scales;
    std::uint64_t nans = 0;
    /// `width` × `height` items. Line: Strokes, a row for each curve. Histogram: 64-bit counts. The others: 32-bit
    /// pixels of premultiplied ARGB.
    Bytes items;
};

} // namespace kp
