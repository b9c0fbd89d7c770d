#include "setup/display/controls.h"

#include "base/lists.h"
#include "setup/constants.h"

#include <cmath>

namespace kp {
namespace {

double finiteValueOf(const std::string& term, const Scope& scope) {
    const double value = evaluate(term, scope).real();
    if (!std::isfinite(value))
        refuse("{} is not a finite number.", inQuotes(term));
    return value;
}

const Setting& constantNamed(const Setup& setup, const std::string& name) {
    const Setting* constant = findNamed(setup.constants, name);
    if (!constant)
        refuse("There is no constant {}.{}", inQuotes(name), suggestion(name, namesOf(setup.constants)));
    return *constant;
}

Interval intervalOf(const Strings& terms, const Scope& scope) {
    const Interval interval{finiteValueOf(terms.at(0), scope), finiteValueOf(terms.at(1), scope)};
    if (interval.low >= interval.high)
        refuse("The low end, {}, must lie below the high one, {}.", terms[0], terms[1]);
    return interval;
}

} // namespace

int SliderPlan::positionOf(double number) const {
    return static_cast<int>(std::clamp<double>(std::round((number - range.low) / step), 0, positions));
}

std::string SliderPlan::textAt(int position) const {
    const double number = std::min(range.low + position * step, range.high);
    if (isWhole)
        return fmt::format("{:.0f}", number + 0.0);
    // Twelve digits drop the rounding errors of the sum, and the point keeps the slider from turning whole.
    const std::string text = fmt::format("{:.12g}", std::abs(number) < step / 1e6 ? 0 : number);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

SliderPlan planSlider(const Setup& setup, const ConstantRange& range) {
    return within("The range of " + range.name, {}, [&] {
        const Scope scope = scopeOrPartOf(setup);
        const std::string& value = constantNamed(setup, range.name).value.text;
        const auto isWhole = [&](const std::string& term) {
            return !containsText(term, ".") && evaluate(term, scope).asWhole();
        };
        SliderPlan slider{.name = range.name,
                          .range = intervalOf(range.terms, scope),
                          .isWhole = isWhole(value) && std::ranges::all_of(range.terms, isWhole),
                          .value = finiteValueOf(value, scope)};
        const double length = slider.range.high - slider.range.low;
        const double fine = std::pow(10, std::floor(std::log10(length / 200)));
        slider.step = range.terms.size() > 2 ? finiteValueOf(range.terms[2], scope)
                      : slider.isWhole       ? std::max(1.0, fine / 1000)
                                             : fine;
        const double positions = std::floor(length / slider.step + 1e-9);
        if (!(positions >= 1 && positions <= 1e7))
            refuse("The step must cut it into 1 to 10000000 parts.");
        slider.positions = static_cast<int>(positions);
        return slider;
    });
}

FrameRule planFrame(const Setup& setup) {
    FrameRule frame{.isEndless = setup.play.isEndless};
    within("Passes a frame", {}, [&] {
        if (setup.play.passes.given())
            frame.passes = evaluate(setup.play.passes.text, scopeOrPartOf(setup)).asCount();
        if (frame.passes == 0)
            refuse("A frame needs at least one.");
    });
    return frame;
}

std::optional<Interval> planScale(const Setup& setup) {
    if (setup.picture.scale.empty())
        return std::nullopt;
    return within("The picture's scale", {}, [&] { return intervalOf(setup.picture.scale, scopeOrPartOf(setup)); });
}

void movePointer(Setup& setup, double x, double y, const Sizes& cells) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const std::string name = constantNamed(setup, setup.picture.pointer.at(axis)).name;
        const double share = std::clamp(axis == 0 ? x : y, 0.0, 1.0);
        if (const ConstantRange* range = findNamed(setup.ranges, name)) {
            const SliderPlan slider = planSlider(setup, *range);
            put(setup.constants, name, slider.textAt(slider.positionOf(slider.range.valueAt(share))));
        } else {
            const auto cell = static_cast<std::uint64_t>(share * static_cast<double>(cells.at(axis)));
            put(setup.constants, name, std::to_string(std::min(cell, cells[axis] - 1)));
        }
    }
}

void moveCamera(Setup& setup, double x, double y, double factor) {
    const Scope scope = scopeOrPartOf(setup);
    const Strings names = setup.picture.camera;
    const auto old = mapped(names, [&](auto& name) { return finiteValueOf(constantNamed(setup, name).name, scope); });
    const std::array moved{old.at(0) + x * old.at(2), old.at(1) + y * old[2], old[2] * factor};
    // Digits far below the picture's width would only be noise.
    const int decimals = static_cast<int>(std::clamp(6 - std::log10(std::abs(moved[2])), 1.0, 30.0));
    for (std::size_t index = 0; index < moved.size(); ++index)
        put(setup.constants, names[index], fmt::format("{:.{}f}", moved[index], decimals));
}

} // namespace kp
