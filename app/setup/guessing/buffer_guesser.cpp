#include "base/lists.h"
#include "setup/guessing/shape_guesser.h"
#include "setup/guessing/step_guesser.h"

namespace kp {
namespace {

using Shapes = std::vector<Strings>;

/// "roundup(n, 64)" is n, as far as a guarded kernel's buffers go.
std::string unrounded(const std::string& term) {
    const bool isRounded = term.starts_with("roundup(") && term.find(')') + 1 == term.size();
    return isRounded ? term.substr(8, term.rfind(',') - 8) : term;
}

void addProducts(Shapes& shapes, const Shapes& firsts, const Strings& lasts) {
    for (const Strings& first : firsts)
        for (const std::string& last : lasts) {
            shapes.push_back(first.size() < 3 ? first : Strings{first[0], productTerm({first[1], first[2]})});
            shapes.back().push_back(last);
        }
}

Shapes singles(const Strings& terms) {
    return mapped(terms, [](const std::string& term) { return Strings{term}; });
}

class BufferGuesser {
public:
    explicit BufferGuesser(StepDraft& draft)
        : m_draft(draft), m_variations(variationsOf(draft)), m_first(m_variations.launches[0]) {
        const Launch& step = draft.step;
        m_extents = mapped(step.global.terms, unrounded);
        for (std::size_t axis = 0; axis < draft.axes.size(); ++axis)
            if (draft.axes[axis].kind <= GuessedAxis::Kind::GuardedItems)
                m_extents[axis] = draft.axes[axis].extent;
        m_group = draft.group();
        m_group.resize(m_group.empty() ? 0 : m_extents.size(), "1");
    }

    void guess() {
        for (std::size_t index = 0; index < m_draft.kernel.parameters.size(); ++index) {
            const Parameter& parameter = m_draft.kernel.parameters[index];
            const std::string name = m_draft.termOf(index);
            if (!parameter.problem.empty())
                continue;
            if (parameter.space == Space::Local && m_draft.lacks(index))
                m_draft.step.args.push_back({.name = parameter.name, .terms = {localCount(index)}, .guessed = true});
            else if (parameter.takesBuffer() && isIdentifier(name) && name != nullArgument)
                addBuffer(index, parameter.space == Space::Image ? imageShape(index) : bufferShape(index));
        }
        for (const auto& [size, value] : m_settledByData)
            m_draft.setConstant(size, value);
    }

private:
    std::vector<double> needsOf(const std::function<double(const TracedLaunch&)>& need) const {
        return mapped(m_variations.launches, [&](const TracedLaunch& launch) { return std::fmax(1, need(launch)); });
    }

    double elementsReached(const TracedLaunch& launch, std::size_t index) const {
        return std::ceil(launch.trace.reaches[index].bytes /
                         static_cast<double>(m_draft.kernel.parameters[index].type.size));
    }

    static bool isUnclear(const Reach& reach) { return reach.unknown || reach.bytes == 0; }
    static bool isFixed(const std::vector<double>& needs) { return std::ranges::min(needs) == std::ranges::max(needs); }

    Strings groupCounts() const {
        Strings counts;
        for (std::size_t axis = 0; axis < m_group.size(); ++axis) {
            const bool countsGroups = !m_draft.axes.empty() && m_draft.axes[axis].kind >= GuessedAxis::Kind::Groups;
            if (countsGroups || m_group[axis] == "1")
                counts.push_back(countsGroups ? m_draft.axes[axis].extent : m_extents[axis]);
            else
                counts.push_back(fmt::format("ceil({} / {})", bracketed(m_extents[axis]), bracketed(m_group[axis])));
        }
        return counts;
    }

    /// The likeliest first.
    Shapes likelyShapes(std::size_t index) const {
        const Reach& reach = m_first.trace.reaches[index];
        const Strings strides = m_draft.sizesAmong(reach.strides);
        Strings sizes = m_variations.sizes;
        for (const std::string& extent : m_extents)
            if (!contains(sizes, extent) && extent != "1")
                sizes.push_back(extent);
        Shapes shapes;
        if (m_extents.size() == 1 && strides.empty())
            shapes.push_back(m_extents);
        if (m_extents.size() == 3)
            shapes.push_back(m_extents);
        addProducts(shapes, singles(strides), sizes);
        append(shapes, {m_extents, m_draft.step.global.terms});
        if (!m_group.empty())
            append(shapes, {groupCounts(), {productTerm(m_group)}});
        append(shapes, singles(sizes));
        Shapes pairs;
        addProducts(pairs, singles(sizes), sizes);
        append(shapes, pairs);
        addProducts(shapes, sizes.size() <= 6 ? pairs : Shapes{m_extents}, sizes);
        for (const std::string& scalar : m_variations.smallScalars)
            for (const std::string& window : {scalar, "2 * " + scalar + " + 1"})
                append(shapes, {{window}, {window, window}, {window, window, window}});
        Shapes outer = singles(sizes);
        outer.push_back(m_extents);
        addProducts(shapes, outer, m_variations.smallScalars);
        if (!m_group.empty())
            addProducts(shapes, {groupCounts()}, sizes);
        return shapes;
    }

    /// A count that no constant changes may still be a define, or follow a launch or a group that is fixed too.
    Strings fixedShape(double need, Shapes likely) const {
        const Shapes defines = singles(namesOf(m_draft.setup.defines));
        append(likely, defines);
        addProducts(likely, defines, namesOf(m_draft.setup.defines));
        for (const Strings& shape : likely) {
            const auto isExact = [&](const TracedLaunch& launch) { return launch.productOf(shape) == need; };
            if (need > 2 && std::ranges::all_of(m_variations.launches, isExact))
                return shape;
        }
        return {wholeTerm(need)};
    }

    Strings bufferShape(std::size_t index) const {
        const Parameter& parameter = m_draft.kernel.parameters[index];
        const auto needs = needsOf([&](const TracedLaunch& launch) {
            constexpr double absurd = 1 << 26; // An index this large is the kernel's bug, which the run should show.
            constexpr double constantBytes = 1 << 12;
            const double reached = elementsReached(launch, index);
            const double items = parameter.space == Space::Constant
                                     ? std::floor(constantBytes / static_cast<double>(parameter.type.size))
                                     : launch.productOf(m_extents);
            if (reached > absurd && reached > 64 * items)
                return items;
            return isUnclear(m_first.trace.reaches[index]) ? std::fmax(reached, items) : reached;
        });
        const bool launchIsFixed = isFixed(needsOf([&](auto& launch) { return launch.productOf(m_extents); }));
        if (isFixed(needs) && (!launchIsFixed || !m_first.trace.reaches[index].followsIds))
            return fixedShape(needs[0], {m_extents});
        return guessShape(m_variations, needs, likelyShapes(index));
    }

    Strings imageShape(std::size_t index) const {
        Strings shape = m_extents;
        shape.resize(m_draft.kernel.parameters[index].imageDimensions, "16");
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            constexpr double mostPixels = 4096;
            const auto needs = needsOf([&](const TracedLaunch& launch) {
                return std::fmax(launch.valueOf(shape[axis]),
                                 std::fmin(launch.trace.reaches[index].pixels[axis], mostPixels));
            });
            Shapes likely{{shape[axis]}};
            append(likely, singles(m_draft.step.global.terms));
            append(likely, singles(m_variations.sizes));
            shape[axis] = guessShape(m_variations, needs, likely)[0];
        }
        return shape;
    }

    std::string localCount(std::size_t index) const {
        const auto needs = needsOf([&](const TracedLaunch& launch) {
            const double items = m_group.empty() ? 256 : launch.launch.groupItems();
            return std::fmax(elementsReached(launch, index), items);
        });
        Shapes likely = likelyShapes(index);
        if (!m_group.empty()) {
            likely.insert(likely.begin(), {{productTerm(m_group)}, m_group});
            addProducts(likely, {m_group}, m_variations.sizes);
        }
        if (isFixed(needs) && (m_group.empty() || needs[0] > 4 * m_first.launch.groupItems()))
            return productTerm(fixedShape(needs[0], {}));
        return productTerm(guessShape(m_variations, needs, likely));
    }

    /// Whether the kernel adds to a buffer that should start as zeros, rather than changing its values in place.
    bool accumulatesIn(std::size_t index) const {
        const Reach& reach = m_first.trace.reaches[index];
        if (reach.isCounted || reach.isExchanged)
            return reach.isCounted;
        const std::vector<Parameter>& parameters = m_draft.kernel.parameters;
        const bool hasOtherInput = std::ranges::any_of(parameters, [&](const Parameter& other) {
            return other.takesBuffer() && other.isRead && &other != &parameters[index];
        });
        if (!parameters[index].isWritten || !hasOtherInput || isUnclear(reach) || m_first.launch.items() == 1)
            return false;
        return reach.followsData || (!reach.followsIds && elementsReached(m_first, index) <= 64);
    }

    /// The shape that the user gave a buffer, directly or by its values.
    static Strings givenShapeOf(const Buffer& buffer, const Parameter& parameter) {
        if (buffer.shape.given() && !buffer.shape.guessed)
            return buffer.shape.terms;
        if (buffer.init.kind == Data::Kind::Values && parameter.space != Space::Image)
            return {std::to_string(buffer.init.terms.size() / Layout(parameter.type).fields().size())};
        return buffer.init.kind == Data::Kind::Text ? Strings{std::to_string(buffer.init.text.size())} : Strings();
    }

    void addBuffer(std::size_t index, const Strings& shape) {
        const Parameter& parameter = m_draft.kernel.parameters[index];
        std::vector<Buffer>& buffers = m_draft.setup.buffers;
        const std::string name = m_draft.termOf(index);
        if (!findNamed(buffers, name))
            buffers.push_back({.name = name, .init = {.guessed = true}});
        Buffer& buffer = *findNamed(buffers, name);
        const bool firstUse = !buffer.shape.given() || !buffer.shape.guessed;
        if (buffer.init.guessed && firstUse && parameter.isRead && !accumulatesIn(index))
            buffer.init = m_draft.dataFor(index);
        if (const Strings given = givenShapeOf(buffer, parameter); !given.empty() || buffer.init.hasOwnSize()) {
            for (std::size_t axis = 0; axis < shape.size() && given.size() == shape.size(); ++axis)
                if (parseCount(given[axis]) && !(buffer.init.guessed && buffer.init.hasOwnSize()))
                    m_settledByData.emplace(shape[axis], given[axis]);
        } else if (!(m_first.productOf(buffer.shape.terms) >= m_first.productOf(shape)) || !buffer.shape.given()) {
            buffer.shape = {shape, {}, true};
        }
    }

    StepDraft& m_draft;
    Variations m_variations;
    const TracedLaunch& m_first;
    Strings m_extents; ///< Of the launch, before it is rounded up or its border is taken off.
    Strings m_group;
    std::map<std::string, std::string> m_settledByData; ///< Sizes that the user's own data settles.
};

} // namespace

void guessBuffers(StepDraft& draft) {
    BufferGuesser(draft).guess();
}

} // namespace kp
