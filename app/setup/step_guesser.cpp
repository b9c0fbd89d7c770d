#include "setup/step_guesser.h"

#include "base/lists.h"
#include "setup/constants.h"
#include "setup/project.h"

#include <numeric>

namespace kp {
namespace {

/// Keeps an inferred setup small enough for a simulator.
constexpr double maxWork = 4e6;
constexpr double maxItems = 1 << 16;

std::string whole(double value) {
    return fmt::format("{:.0f}", value);
}

class StepGuesser {
public:
    StepGuesser(Setup& setup, Step& step, const Signature& kernel, const std::vector<FunctionSketch>& sketches,
                const Strings& counters)
        : m_setup(setup), m_step(step), m_kernel(kernel), m_parameters(kernel.parameters), m_sketches(sketches),
          m_counters(counters) {}

    void guess() {
        if (!lacksAnything())
            return;
        nameArguments(m_step, m_kernel);
        const bool launchIsOpen = !m_step.global.given();
        addScalars();
        const Trace first = trial().trace;
        findSizes(first);
        if (launchIsOpen)
            addGlobalSize(trial().trace);
        else
            followGlobalSize(first);
        chooseScale(first.dimensions);
        if (launchIsOpen && !m_step.local.given() && m_kernel.requiredGroup.empty() && first.usesGroups)
            chooseLocalSize(first);
        if (launchIsOpen)
            fitLaunchToGroups();
        while (m_dataLimit > 2 && trial().trace.arraysOverrun && indexesWithData(first))
            m_dataLimit /= 2;
        addBuffers(launchIsOpen);
    }

private:
    std::string termOf(std::size_t index) const {
        const Strings terms = argumentFor(m_step, m_kernel, index).terms;
        return terms.empty() ? "" : terms[0];
    }

    bool isKnown(const std::string& name) const {
        return findNamed(m_setup.constants, name) || findNamed(m_setup.defines, name) || contains(m_counters, name);
    }

    bool lacks(std::size_t index) const {
        const Parameter& parameter = m_parameters[index];
        if (!parameter.takesBuffer())
            return !findArgument(m_step, m_kernel, index) && !isKnown(parameter.name);
        const Buffer* buffer = findNamed(m_setup.buffers, termOf(index));
        return buffer ? buffer->shape.guessed || buffer->init.guessed ||
                            (!buffer->shape.given() && !buffer->init.hasOwnSize())
                      : isIdentifier(termOf(index)) && termOf(index) != nullArgument;
    }

    bool lacksAnything() const {
        for (std::size_t index = 0; index < m_parameters.size(); ++index)
            if (lacks(index))
                return true;
        return !m_step.global.given();
    }

    bool isWholeScalar(std::size_t index) const {
        const Parameter& parameter = m_parameters[index];
        return parameter.space == Space::Private && parameter.type.kind == Type::Kind::Scalar &&
               !isFloating(parameter.type.scalar);
    }

    bool indexesWithData(const Trace& trace) const {
        return std::ranges::any_of(trace.reaches, &Reach::followsData) || trace.indices.any();
    }

    /// The limit of a buffer's random values.
    double limitOf(const Parameter& parameter) const {
        const Scalar scalar = parameter.type.scalar;
        if (parameter.space == Space::Image)
            return parameter.pixels.value_or(Pixels::Float) == Pixels::Float ? 1 : 256;
        if (parameter.type.isRecord() || isFloating(scalar) || !parameter.type.enumerators.empty())
            return 1;
        return std::min(m_dataLimit, scalar == Scalar::Char ? 128.0 : 256.0);
    }

    TracedLaunch trial(const Setup& values) const {
        TracedLaunch trial{scopeOrPartOf(values)};
        for (const std::string& counter : m_counters)
            trial.scope.constants[counter] = Number();
        const auto sizes = [&](const Strings& terms, std::array<double, 3>& into, double least) {
            for (std::size_t axis = 0; axis < terms.size(); ++axis)
                into[axis] = std::fmax(least, std::floor(trial.valueOf(terms[axis])));
        };
        sizes(m_step.global.given() ? m_step.global.terms : Strings(3, "16"), trial.launch.global, 1);
        sizes(m_step.local.given() ? m_step.local.terms : requiredGroup(), trial.launch.local, 1);
        sizes(m_step.offset.terms, trial.launch.offset, 0);
        for (std::size_t index = 0; index < m_parameters.size(); ++index) {
            const double limit = limitOf(m_parameters[index]);
            trial.launch.values.push_back(m_parameters[index].takesBuffer() ? limit - (limit == 1 ? 0.001 : 1)
                                                                            : trial.valueOf(termOf(index)));
        }
        trial.trace = traceKernel(m_kernel, m_sketches, trial.launch);
        return trial;
    }

    TracedLaunch trial() const { return trial({.constants = m_setup.constants, .defines = m_setup.defines}); }

    Strings requiredGroup() const {
        return mapped(m_kernel.requiredGroup, [](std::uint64_t size) { return std::to_string(size); });
    }

    void setGuess(const std::string& name, const std::string& value) {
        if (const Setting* constant = findNamed(m_setup.constants, name); constant && contains(m_open, name))
            put(m_setup.constants, name, value, true);
    }

    void addConstant(const std::string& name, const std::string& value) {
        if (isKnown(name))
            return;
        put(m_setup.constants, name, value, true);
        m_open.push_back(name);
    }

    void addScalars() {
        for (std::size_t index = 0; index < m_parameters.size(); ++index) {
            const Parameter& parameter = m_parameters[index];
            if (!lacks(index) || !parameter.problem.empty())
                continue;
            if (parameter.space == Space::Sampler)
                m_step.args.push_back({.name = parameter.name, .sampler = Sampler(), .guessed = true});
            if (parameter.space != Space::Private)
                continue;
            const Strings values = mapped(Layout(parameter.type).fields(), [&](const Field& field) {
                return field.enumerators.empty()
                           ? usualValueOf(parameter.name + field.name, field.scalar).value_or("16")
                           : field.enumerators[0].name;
            });
            if (isWholeScalar(index) ? parameter.type.enumerators.empty() : parameter.type.kind == Type::Kind::Scalar)
                addConstant(parameter.name, values[0]);
            else
                m_step.args.push_back({.name = parameter.name, .terms = values, .guessed = true});
        }
    }

    /// Sorts the whole-number scalars into sizes, which scale together, and the rest.
    void findSizes(const Trace& trace) {
        const Parameters sizeLike = trace.strides | trace.loopBounds | trace.bounds[0].scalars |
                                    trace.bounds[1].scalars | trace.bounds[2].scalars;
        for (std::size_t index = 0; index < m_parameters.size(); ++index) {
            const Parameter& parameter = m_parameters[index];
            const std::string term = termOf(index);
            if (!isWholeScalar(index) || usualValueOf(parameter.name, parameter.type.scalar) ||
                !findNamed(m_setup.constants, term))
                continue;
            const std::string word = lowerCase(parameter.name);
            const bool namedAsSize =
                word == "n" || std::ranges::any_of(std::array{"size", "count", "len", "num", "width", "height", "depth",
                                                              "rows", "cols"},
                                                   [&](const char* part) { return containsText(word, part); });
            const std::size_t bit = index % sizeLike.size();
            if (containsText(word, "bins") || containsText(word, "buckets")) {
                setGuess(term, "64");
                m_dataLimit = std::fmin(m_dataLimit, std::fmax(2, trial().valueOf(term)));
            } else if ((sizeLike[bit] || namedAsSize) && parameter.type.size > 1 && !contains(m_sizes, term)) {
                m_sizes.push_back(term);
            } else {
                setGuess(term, trace.indices[bit] ? "1" : "3");
            }
        }
    }

    Strings sizesIn(const Parameters& scalars) const {
        Strings names;
        for (std::size_t index = 0; index < m_parameters.size(); ++index)
            if (scalars[index % scalars.size()] && contains(m_sizes, termOf(index)))
                names.push_back(termOf(index));
        return names;
    }

    std::string newSize(std::string name) {
        while (findNamed(m_parameters, name) || findNamed(m_setup.defines, name) || contains(m_counters, name))
            name += "_items";
        addConstant(name, "16");
        m_sizes.push_back(name);
        return name;
    }

    void addGlobalSize(const Trace& trace) {
        std::size_t dimensions = trace.dimensions;
        for (std::size_t axis = 0; axis < m_kernel.requiredGroup.size(); ++axis)
            dimensions = m_kernel.requiredGroup[axis] > 1 ? std::max(dimensions, axis + 1) : dimensions;
        dimensions = m_step.local.given() ? m_step.local.terms.size() : dimensions;
        Strings terms(dimensions);

        for (std::size_t axis = 0; axis < dimensions; ++axis) {
            const IdBound& bound = trace.bounds[axis];
            const Strings names = sizesIn(bound.scalars);
            if (!names.empty())
                terms[axis] = bound.value > 128 ? join(names, " * ") : names[0];
            else if (bound.value >= 8 && bound.scalars.none())
                terms[axis] = whole(std::min(std::ceil(bound.value),
                                             std::floor(std::pow(maxItems, 1.0 / static_cast<double>(dimensions)))));
            m_guarded[axis] = !terms[axis].empty();
        }
        // In y * width + x, what multiplies one id is the extent of another. What a loop runs over is the last resort.
        const auto offer = [&](std::size_t axis, const Parameters& scalars, bool mayRepeat) {
            for (const std::string& size : sizesIn(scalars))
                if (terms[axis].empty() && (mayRepeat || !contains(terms, size)))
                    terms[axis] = size;
        };
        for (std::size_t axis = 0; axis < dimensions && dimensions > 1; ++axis)
            offer(axis, trace.idFactors[(axis + 1) % dimensions] & ~trace.idFactors[axis] & ~trace.loopBounds, false);
        for (std::size_t axis = 0; axis < dimensions; ++axis) {
            offer(axis, ~trace.strides & ~trace.loopBounds, false);
            offer(axis, dimensions > 1 ? ~Parameters() : ~trace.strides, false);
            offer(axis, dimensions > 1 ? trace.strides : Parameters(), true);
            if (terms[axis].empty())
                terms[axis] = newSize(dimensions == 1 ? "n" : std::array{"width", "height", "depth"}[axis]);
        }
        m_step.global = {terms, {}, true};
    }

    /// A count that guards the ids takes the size that the user gave the launch.
    void followGlobalSize(const Trace& trace) {
        for (std::size_t axis = 0; axis < m_step.global.terms.size(); ++axis)
            if (const Strings names = sizesIn(trace.bounds[axis].scalars);
                names.size() == 1 && parseCount(m_step.global.terms[axis])) {
                setGuess(names[0], m_step.global.terms[axis]);
                std::erase(m_open, names[0]);
            }
    }

    void chooseScale(std::size_t dimensions) {
        for (double side = dimensions == 1 ? 1024 : dimensions == 2 ? 64 : 16;; side /= dimensions == 1 ? 4 : 2) {
            for (const std::string& size : m_sizes)
                setGuess(size, whole(side));
            const Trace trace = trial().trace;
            if (side <= 16 || (trace.work <= maxWork &&
                               std::ranges::all_of(trace.reaches, [](auto& reach) { return reach.bytes <= 1 << 20; })))
                return;
        }
    }

    /// The largest group that keeps the kernel's own arrays in bounds, trying first the tile sizes that it names.
    void chooseLocalSize(const Trace& trace) {
        const std::size_t dimensions = m_step.global.terms.size();
        std::vector<std::vector<double>> groups(1);
        for (std::size_t axis = 0; axis < dimensions; ++axis) {
            const std::set<double>& factors = trace.groupFactors[axis];
            groups[0].push_back(factors.empty() || *factors.rbegin() < 2 ? 0 : *factors.rbegin());
        }
        const bool named = !contains(groups[0], 0.0);
        for (double size = dimensions == 1 ? 256 : dimensions == 2 ? 16 : 4; size >= 1; size /= 2)
            groups.emplace_back(dimensions, size);
        for (double share = 2; named && share <= 16; share *= 2) // Each work-item does several elements of a tile.
            for (std::size_t axis = 0; axis < dimensions; ++axis)
                groups.insert(groups.end() - (dimensions == 1   ? 9
                                              : dimensions == 2 ? 5
                                                                : 3),
                              groups[0])
                    ->at(axis) /= share;
        for (const std::vector<double>& group : groups) {
            m_step.local = {mapped(group, whole), {}, true};
            const bool sound =
                std::ranges::all_of(group, [](double size) { return size >= 1 && size == std::floor(size); });
            if (sound && TracedLaunch().productOf(m_step.local.terms) <= 1024 && !trial().trace.arraysOverrun)
                return;
        }
        m_step.local.terms = mapped(groups[groups.size() - 3], whole);
    }

    void fitLaunchToGroups() {
        const Strings local = m_step.local.given() ? m_step.local.terms : requiredGroup();
        const TracedLaunch now = trial();
        double unit = 1;
        for (std::size_t axis = 0; axis < std::min(local.size(), m_step.global.terms.size()); ++axis) {
            unit = static_cast<double>(
                std::lcm(static_cast<long>(unit), static_cast<long>(std::fmin(now.launch.local[axis], 4096))));
            if (std::string& term = m_step.global.terms[axis]; m_guarded[axis])
                term = fmt::format("roundup({}, {})", term, local[axis]);
        }
        m_sizeStep = std::max(unit, 8.0);
        for (const std::string& size : m_sizes)
            setGuess(size, whole(std::ceil(now.valueOf(size) / unit) * unit));
    }

    /// A stencil without guards must start inside the border.
    void insetLaunch() {
        const auto underruns = [&] { return std::ranges::any_of(trial().trace.reaches, &Reach::belowStart); };
        const Step before = m_step;
        for (int inset = 1; inset <= 8 && !before.offset.given() && underruns(); ++inset) {
            m_step.offset = {Strings(before.global.terms.size(), std::to_string(inset)), {}, true};
            if (!before.local.given() && m_kernel.requiredGroup.empty())
                m_step.global.terms =
                    mapped(before.global.terms, [&](auto& term) { return fmt::format("{} - {}", term, 2 * inset); });
        }
        if (underruns())
            m_step = before;
    }

    /// The shape that the user gave a buffer, directly or by its values.
    Strings givenShapeOf(const Buffer& buffer, const Parameter& parameter) const {
        if (buffer.shape.given() && !buffer.shape.guessed)
            return buffer.shape.terms;
        if (buffer.init.kind == Data::Kind::Values && parameter.space != Space::Image)
            return {std::to_string(buffer.init.terms.size() / Layout(parameter.type).fields().size())};
        return buffer.init.kind == Data::Kind::Text ? Strings{std::to_string(buffer.init.text.size())} : Strings();
    }

    void addBuffer(std::size_t index, const Strings& shape, const TracedLaunch& trial) {
        const Parameter& parameter = m_parameters[index];
        if (!findNamed(m_setup.buffers, termOf(index)))
            m_setup.buffers.push_back({.name = termOf(index), .init = {.guessed = true}});
        Buffer& buffer = *findNamed(m_setup.buffers, termOf(index));
        const Reach& reach = trial.trace.reaches[index];
        const bool accumulates = parameter.isWritten && (reach.followsData || !reach.followsIds) &&
                                 m_step.global.terms != Strings{"1"} && !reach.unknown &&
                                 (reach.followsData || reach.bytes <= 64 * static_cast<double>(parameter.type.size) ||
                                  trial.trace.usesGroups);
        const bool firstUse = !buffer.shape.given() || !buffer.shape.guessed;
        if (buffer.init.guessed && firstUse && parameter.isRead && !accumulates) {
            const bool bytePixels = containsText(upperCase(buffer.format.text), "INT8");
            buffer.init = {.kind = Data::Kind::Random,
                           .terms = {"0", bytePixels ? "128" : whole(limitOf(parameter))},
                           .guessed = true};
        }
        if (const Strings given = givenShapeOf(buffer, parameter); !given.empty() || buffer.init.hasOwnSize()) {
            for (std::size_t axis = 0; axis < shape.size() && given.size() == shape.size(); ++axis)
                if (parseCount(given[axis]))
                    m_followed.emplace(shape[axis], given[axis]);
        } else if (!(trial.productOf(buffer.shape.terms) >= trial.productOf(shape)) || !buffer.shape.given()) {
            buffer.shape = {shape, {}, true};
        }
    }

    void addBuffers(bool launchIsOpen) {
        const Step uncut = m_step; // Shapes are in terms of the launch before its border is taken off.
        if (launchIsOpen)
            insetLaunch();
        // Two trials at small sizes that differ from each other show which size each buffer depends on.
        Setup values{.constants = m_setup.constants, .defines = m_setup.defines};
        const TracedLaunch actual = trial(values);
        const auto smallSize = [&](const std::string& size) {
            return actual.valueOf(size) <= 4096 ? actual.valueOf(size) : 32 * m_sizeStep;
        };
        for (const std::string& size : m_sizes)
            put(values.constants, size, whole(smallSize(size)));
        const TracedLaunch first = trial(values);
        for (std::size_t rank = 0; rank < m_sizes.size(); ++rank)
            put(values.constants, m_sizes[rank],
                whole(smallSize(m_sizes[rank]) + m_sizeStep * static_cast<double>(rank + 1)));
        const TracedLaunch second = trial(values);

        for (std::size_t index = 0; index < m_parameters.size(); ++index) {
            const Parameter& parameter = m_parameters[index];
            if (!parameter.problem.empty() ||
                (parameter.takesBuffer() ? !isIdentifier(termOf(index)) || termOf(index) == nullArgument
                                         : !lacks(index)))
                continue;
            if (parameter.space == Space::Image) {
                Strings shape = mapped(uncut.global.terms, unrounded);
                shape.resize(parameter.imageDimensions, "16");
                addBuffer(index, shape, first);
            } else if (parameter.takesBuffer()) {
                addBuffer(index, guessShape(m_kernel, index, uncut, m_sizes, first, second), first);
            } else if (parameter.space == Space::Local) {
                const Strings group = m_step.local.given() ? m_step.local.terms : requiredGroup();
                const double need =
                    std::ceil(actual.trace.reaches[index].bytes / static_cast<double>(parameter.type.size));
                const bool groupSuffices = !group.empty() && need <= actual.productOf(group);
                m_step.args.push_back({.name = parameter.name,
                                       .terms = {groupSuffices ? join(group, " * ") : whole(std::max(need, 256.0))},
                                       .guessed = true});
            }
        }
        for (const auto& [size, value] : m_followed)
            setGuess(size, value);
    }

    Setup& m_setup;
    Step& m_step;
    const Signature& m_kernel;
    const std::vector<Parameter>& m_parameters;
    const std::vector<FunctionSketch>& m_sketches;
    const Strings& m_counters;

    Strings m_open;  ///< Constants whose values are this step's to choose.
    Strings m_sizes; ///< Constants that count elements.

    std::array<bool, 3> m_guarded{};
    double m_dataLimit = 256;
    double m_sizeStep = 8;
    std::map<std::string, std::string> m_followed; ///< Sizes that the user's own data settles.
};

} // namespace

void guessStep(Setup& setup, Step& step, const Signature& kernel, const std::vector<FunctionSketch>& sketches,
               const Strings& counters) {
    StepGuesser(setup, step, kernel, sketches, counters).guess();
}

} // namespace kp
