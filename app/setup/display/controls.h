#pragma once

#include "protocol/play.h"
#include "setup/setup.h"

// The parts of a setup that only the window uses. Each function refuses what is wrong in its part.

namespace kp {

/// A constant's range, as positions from 0 to `positions`.
struct SliderPlan {
    std::string name;
    Interval range;
    double step = 1;
    bool isWhole = true;
    int positions = 1;
    double value = 0;

    int positionOf(double number) const;
    /// As a setup spells it.
    std::string textAt(int position) const;
};

SliderPlan planSlider(const Setup& setup, const ConstantRange& range);
FrameRule planFrame(const Setup& setup);
std::optional<Interval> planScale(const Setup& setup);

/// `x` and `y` are shares of a picture of `cells`. A constant with a range takes that share of it, and any other the
/// cell's column or row.
void movePointer(Setup& setup, double x, double y, const Sizes& cells);
/// Shifts the middle by shares of the picture's width, and then multiplies the width by `factor`.
void moveCamera(Setup& setup, double x, double y, double factor);

} // namespace kp
