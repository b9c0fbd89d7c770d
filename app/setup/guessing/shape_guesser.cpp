#include "setup/guessing/shape_guesser.h"

#include "base/lists.h"
#include "setup/guessing/step_draft.h"

#include <valarray>

namespace kp {
namespace {

/// A number for each launch.
using Counts = std::valarray<double>;

class ShapeFitter {
public:
    ShapeFitter(const Variations& variations, const std::vector<double>& needs)
        : m_variations(variations), m_needs(needs.data(), needs.size()) {
        for (const std::string& scalar : variations.smallScalars)
            append(m_margins, {scalar, "2 * " + scalar});
    }

    /// Considers the shape as it is, a multiple of it, and either with a margin.
    void consider(const Strings& shape) {
        if (m_leastWaste <= 1 + 1e-9)
            return;
        const std::vector<Counts> sides = mapped(shape, [&](const std::string& term) { return valuesOf(term); });
        const double shortfall = (m_needs / productOf(sides)).max();
        if (!std::isfinite(shortfall))
            return;
        if (shortfall <= 1) {
            if (isBest(productOf(sides), 0))
                m_best = shape;
            return;
        }
        if (isBest(productOf(sides) * std::ceil(shortfall), 0.03))
            m_best = scaled(shape, std::ceil(shortfall));
        for (const double factor : {1, 2, 3, 4, 8})
            if (!contains(shape, "1") && factor < shortfall && shortfall < 4 * factor)
                for (const std::string& margin : m_margins)
                    for (const std::size_t firstAxis : std::set{std::size_t{0}, shape.size() - 1})
                        considerMargin(shape, sides, factor, margin, firstAxis);
    }

    const Strings& best() const { return m_best; }

private:
    const Counts& valuesOf(const std::string& term) {
        const auto [entry, isNew] = m_values.try_emplace(term, m_needs.size());
        for (std::size_t index = 0; isNew && index < m_needs.size(); ++index)
            entry->second[index] = m_variations.launches[index].valueOf(term);
        return entry->second;
    }

    Counts productOf(const std::vector<Counts>& sides) const {
        Counts product(1, m_needs.size());
        for (const Counts& side : sides)
            product *= side;
        return product;
    }

    static Strings scaled(Strings shape, double factor) {
        shape[0] = productTerm({wholeTerm(factor), shape[0]});
        return shape;
    }

    bool isBest(const Counts& sizes, double penalty) {
        const Counts ratios = sizes / m_needs;
        const double waste = ratios.sum() / static_cast<double>(ratios.size()) + penalty;
        // A shape that doubles when the need does not would also halve when the need does not.
        if (!(waste < m_leastWaste - 1e-9) || ratios.max() > 1.9 * ratios.min())
            return false;
        m_leastWaste = waste;
        return true;
    }

    /// Adds `margin`, and the least number that is then still needed, to the sides from `firstAxis` on.
    void considerMargin(Strings shape, const std::vector<Counts>& sides, double factor, const std::string& margin,
                        std::size_t firstAxis) {
        const Counts& margins = valuesOf(margin);
        Counts sizes(m_needs.size());
        const auto holdsAllWith = [&](double extra) {
            sizes = factor;
            for (std::size_t axis = 0; axis < sides.size(); ++axis)
                for (std::size_t index = 0; index < sizes.size(); ++index)
                    sizes[index] *= sides[axis][index] + (axis >= firstAxis ? margins[index] + extra : 0);
            return (sizes >= m_needs).min();
        };
        double extra = 0;
        for (double step = 256; step >= 1 && !holdsAllWith(extra); step /= 2)
            extra += holdsAllWith(extra + step - 1) ? 0 : step;
        const double penalty = 0.02 + 0.03 * (factor > 1) + 0.005 * (margin != "0") + 0.001 * extra;
        // A wide margin that only roughly fits stands in for something that grows.
        if (!holdsAllWith(extra) || (extra > 8 && (sizes / m_needs).max() > 1.02) || !isBest(sizes, penalty))
            return;
        for (std::size_t axis = firstAxis; axis < shape.size(); ++axis)
            for (const std::string& term : {margin, wholeTerm(extra)})
                shape[axis] += term == "0" ? "" : " + " + term;
        m_best = scaled(shape, factor);
    }

    const Variations& m_variations;
    Counts m_needs;
    Strings m_margins{"0"};
    std::map<std::string, Counts> m_values;
    Strings m_best;
    double m_leastWaste = 2;
};

/// For a need that no plain shape fits: a multiple of it, which grows as the need was seen to.
std::string growingBound(const Variations& variations, const std::vector<double>& needs) {
    const TracedLaunch& first = variations.launches[0];
    // Such indices are irregular, so the work-items that were not traced may go a little further.
    Strings factors{wholeTerm(std::exp2(std::ceil(std::log2(needs[0]))))};
    const auto growthWith = [&](const std::string& name, bool inversely) {
        const double value = first.valueOf(name);
        if (contains(variations.smallScalars, name))
            return fmt::format("ceil(({} + 1) / {:.0f})", name, value + 1);
        return inversely ? fmt::format("ceil({:.0f} / {})", value, name)
                         : fmt::format("ceil({} / {:.0f})", name, value);
    };
    for (std::size_t index = 1; index < needs.size(); ++index) {
        const TracedLaunch& launch = variations.launches[index];
        std::string name = variations.varied[index];
        if (name.empty() && !variations.sizes.empty())
            name = variations.sizes[0];
        const bool wasLowered = launch.valueOf(name) < first.valueOf(name);
        const double growth = needs[index] / launch.productOf(factors);
        const double powers = std::ceil(std::log2(growth) - 1e-9);
        if (powers < 1 || name.empty())
            continue;
        const std::string factor = growthWith(name, wasLowered);
        factors.push_back(powers == 1 ? factor : fmt::format("pow({}, {:.0f})", factor, std::min(powers, 3.0)));
    }
    return join(factors, " * ");
}

} // namespace

Strings guessShape(const Variations& variations, const std::vector<double>& needs, const std::vector<Strings>& likely) {
    ShapeFitter fitter(variations, needs);
    for (const Strings& shape : likely)
        fitter.consider(shape);
    return fitter.best().empty() ? Strings{growingBound(variations, needs)} : fitter.best();
}

} // namespace kp
