#include "setup/guessing/step_guessing.h"

#include "base/lists.h"
#include "setup/project.h"

#include <cmath>

namespace kp {

Strings StepGuesser::givenShapeOf(const Buffer& buffer, const Parameter& parameter) const {
    if (buffer.shape.given() && !buffer.shape.guessed)
        return buffer.shape.terms;
    if (buffer.init.kind == Data::Kind::Values && parameter.space != Space::Image)
        return {std::to_string(buffer.init.terms.size() / Layout(parameter.type).fields().size())};
    return buffer.init.kind == Data::Kind::Text ? Strings{std::to_string(buffer.init.text.size())} : Strings();
}

void StepGuesser::addBuffer(std::size_t index, const Strings& shape, const TracedLaunch& trial) {
    const Parameter& parameter = m_parameters[index];
    if (!findNamed(m_setup.buffers, termOf(index)))
        m_setup.buffers.push_back({.name = termOf(index), .init = {.guessed = true}});
    Buffer& buffer = *findNamed(m_setup.buffers, termOf(index));
    const Reach& reach = trial.trace.reaches[index];
    const bool accumulates =
        parameter.isWritten && (reach.followsData || !reach.followsIds) && m_step.global.terms != Strings{"1"} &&
        !reach.unknown && reach.bytes > 0 &&
        (reach.followsData || reach.bytes <= 64 * static_cast<double>(parameter.type.size) || trial.trace.usesGroups);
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

void StepGuesser::addBuffers(bool launchIsOpen) {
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
            (parameter.takesBuffer() ? !isIdentifier(termOf(index)) || termOf(index) == nullArgument : !lacks(index)))
            continue;
        if (parameter.space == Space::Image) {
            Strings shape = mapped(uncut.global.terms, unrounded);
            shape.resize(parameter.imageDimensions, "16");
            addBuffer(index, shape, first);
        } else if (parameter.takesBuffer()) {
            addBuffer(index, guessShape(m_kernel, index, uncut, m_sizes, first, second), first);
        } else if (parameter.space == Space::Local) {
            const Strings group = m_step.local.given() ? m_step.local.terms : requiredGroup();
            const double need = std::ceil(actual.trace.reaches[index].bytes / static_cast<double>(parameter.type.size));
            const bool groupSuffices = !group.empty() && need <= actual.productOf(group);
            m_step.args.push_back({.name = parameter.name,
                                   .terms = {groupSuffices ? join(group, " * ") : whole(std::max(need, 256.0))},
                                   .guessed = true});
        }
    }
    for (const auto& [size, value] : m_followed)
        setGuess(size, value);
}

} // namespace kp
