#include "base/lists.h"
#include "setup/guessing/step_guesser.h"
#include "setup/guessing/usual_values.h"

namespace kp {
namespace {

using AxisKind = GuessedAxis::Kind;

class ExtentGuesser {
public:
    ExtentGuesser(StepDraft& draft, const Trace& trace) : m_draft(draft), m_trace(trace), m_axes(draft.axes) {}

    void guess() {
        m_axes.resize(dimensions());
        findGroupScalars();
        for (std::size_t axis = 0; axis < m_axes.size(); ++axis)
            followBounds(axis);
        followDivisors();
        followStrides();
        for (std::size_t axis = 0; axis < m_axes.size(); ++axis)
            takeAnySize(axis);
        tieOtherSizes();
    }

private:
    std::size_t dimensions() const {
        if (m_draft.step.local.given())
            return m_draft.step.local.terms.size();
        std::size_t count = m_trace.dimensions;
        for (std::size_t axis = count; axis < m_draft.kernel.requiredGroup.size(); ++axis)
            if (m_draft.kernel.requiredGroup[axis] > 1)
                count = axis + 1;
        return count;
    }

    bool isInLaunch(const std::string& size) const {
        return std::ranges::any_of(
            m_axes, [&](const GuessedAxis& axis) { return replacedWord(axis.extent, size, "") != axis.extent; });
    }

    bool isGroupSide(std::size_t input, const AxisUse& use) const {
        if (!m_draft.inputs[input].isWhole() || !m_draft.isOpen(input) || !use.usesLocalId ||
            has(use.guard.scalars, input))
            return false;
        // In one dimension, a group may also loop over a row of that length.
        const Inputs spacings = m_axes.size() == 1 ? use.groupScalars & ~m_trace.roles.loopBounds
                                                   : m_trace.axes[0].groupScalars & m_trace.axes[1].groupScalars;
        return has(spacings, input) || isNamedAsGroupSize(m_draft.inputs[input].name);
    }

    void findGroupScalars() {
        for (std::size_t input = 0; input < m_draft.inputs.size(); ++input)
            for (std::size_t axis = 0; axis < m_axes.size(); ++axis)
                if (isGroupSide(input, m_trace.axes[axis])) {
                    m_draft.groupScalars.emplace(input, GroupMultiple{axis});
                    std::erase(m_draft.sizes, m_draft.termOf(input));
                    std::erase(m_draft.scaledSizes, m_draft.termOf(input));
                }
    }

    /// A size that the source fixes, cut down so that the other dimensions have room.
    std::string fixedExtent(double size) {
        const auto others = std::ranges::count(m_axes, "", &GuessedAxis::extent) - 1;
        const double most = std::floor(maxGuessedItems / m_fixedItems / std::pow(16, static_cast<double>(others)));
        m_fixedItems *= std::min(std::ceil(size), most);
        std::string term = m_draft.termFor(std::ceil(size));
        if (size <= most)
            return term;
        return isIdentifier(term) ? fmt::format("min({}, {})", term, wholeTerm(most)) : wholeTerm(most);
    }

    std::string extentFor(const IdBound& bound) {
        if (const Strings names = m_draft.sizesAmong(bound.scalars); !names.empty())
            return bound.isProduct ? productTerm(names) : names[0];
        return bound.value >= 8 && bound.scalars.none() ? fixedExtent(bound.value) : "";
    }

    void followBounds(std::size_t axis) {
        const AxisUse& use = m_trace.axes[axis];
        const auto isStored = [](const Reach& reach) { return reach.isStored; };
        // A kernel with no ids at all may still print, or count its work-items with atomics.
        if (!use.usesGlobalId && (m_axes.size() > 1 || std::ranges::any_of(m_trace.reaches, isStored))) {
            m_axes[axis] = {"1", AxisKind::OneGroup};
            return;
        }
        m_axes[axis] = {extentFor(use.guard), use.guard.countsGroups ? AxisKind::Groups : AxisKind::GuardedItems};
        if (m_axes[axis].extent.empty())
            m_axes[axis] = {extentFor(use.edge)};
    }

    /// One id may stand for several: x = id % width, y = id / width.
    void followDivisors() {
        Strings names = m_draft.sizesAmong(m_trace.axes[0].divisors);
        if (m_axes.size() > 1 || !m_axes[0].extent.empty() || names.empty())
            return;
        const Strings others = m_draft.sizesAmong(~m_trace.axes[0].divisors & ~m_trace.roles.loopBounds);
        names.push_back(others.empty() ? newSize("height") : others[0]);
        m_axes[0].extent = productTerm(names);
    }

    /// In y * width + x, what multiplies one id is the extent of another.
    void followStrides() {
        for (std::size_t axis = 0; axis < m_axes.size() && m_axes.size() > 1; ++axis) {
            const std::size_t next = (axis + 1) % m_axes.size();
            offer(axis, m_trace.axes[next].factors & ~m_trace.axes[axis].factors & ~m_trace.roles.loopBounds);
            for (const Reach& reach : m_trace.reaches) {
                const double rowLength = reach.slopes[next] / reach.slopes[axis];
                const bool isFixed = reach.strides.none() && !reach.followsLaunchSize && !reach.isLocal;
                if (m_axes[axis].extent.empty() && reach.isStored && isFixed && rowLength >= 2 && rowLength < HUGE_VAL)
                    m_axes[axis].extent = fixedExtent(std::floor(rowLength));
            }
        }
    }

    void offer(std::size_t axis, const Inputs& scalars, bool mayRepeat = false) {
        for (const std::string& size : m_draft.sizesAmong(scalars))
            if (m_axes[axis].extent.empty() && (mayRepeat || !isInLaunch(size)))
                m_axes[axis].extent = size;
    }

    /// What a loop runs over is the last resort.
    void takeAnySize(std::size_t axis) {
        const InputRoles& roles = m_trace.roles;
        const bool isFlat = m_axes.size() == 1;
        offer(axis, ~roles.strides & ~roles.loopBounds & ~roles.totals);
        if (isFlat) {
            offer(axis, ~roles.strides);
        } else {
            const Inputs rowLengths = m_trace.axes[(axis + 1) % m_axes.size()].factors;
            offer(axis, rowLengths & ~m_trace.axes[axis].factors);
            offer(axis, (rowLengths | m_trace.axes[axis].factors) & roles.loopBounds, true);
        }
        if (m_axes[axis].extent.empty())
            m_axes[axis].extent = newSize(isFlat ? "n" : std::array{"width", "height", "depth"}[axis]);
    }

    std::string newSize(const std::string& wanted) {
        std::string name = m_draft.freeName(wanted);
        m_draft.addConstant(name, "16");
        m_draft.sizes.push_back(name);
        m_draft.scaledSizes.push_back(name);
        return name;
    }

    /// A pitch follows the width, and a count of all elements follows every extent.
    std::string tieFor(std::size_t input) const {
        const InputRoles& roles = m_trace.roles;
        if (has(roles.totals, input))
            return productTerm(mapped(m_axes, std::mem_fn(&GuessedAxis::extent)));
        for (std::size_t axis = 0; axis < m_axes.size() && !has(roles.loopBounds | roles.upperBounds, input); ++axis)
            if (has(m_trace.axes[axis].factors, input))
                return axis > 0 && m_axes[axis - 1].kind <= AxisKind::GuardedItems ? m_axes[axis - 1].extent : "";
        return "";
    }

    void tieOtherSizes() {
        for (std::size_t input = 0; input < m_draft.inputs.size(); ++input) {
            const std::string size = m_draft.termOf(input);
            if (!contains(m_draft.sizes, size) || isInLaunch(size) || tieFor(input).empty())
                continue;
            m_draft.choose(input, tieFor(input));
            std::erase(m_draft.scaledSizes, size);
        }
    }

    StepDraft& m_draft;
    const Trace& m_trace;
    std::vector<GuessedAxis>& m_axes;
    double m_fixedItems = 1;
};

} // namespace

void guessExtents(StepDraft& draft, const Trace& trace) {
    ExtentGuesser(draft, trace).guess();
}

void followGlobalSize(StepDraft& draft, const Trace& trace) {
    const Strings& terms = draft.step.global.terms;
    for (std::size_t axis = 0; axis < terms.size(); ++axis) {
        const AxisUse& use = trace.axes[axis];
        const Strings names = draft.sizesAmong(use.guard.scalars.any() ? use.guard.scalars : use.edge.scalars);
        if (names.size() == 1 && parseCount(terms[axis])) {
            draft.setConstant(names[0], terms[axis]);
            draft.settle(names[0]);
        }
    }
}

} // namespace kp
