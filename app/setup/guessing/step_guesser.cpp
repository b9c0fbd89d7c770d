#include "setup/guessing/step_guessing.h"

#include "base/lists.h"
#include "setup/constants.h"
#include "setup/project.h"

#include <cmath>

namespace kp {

void StepGuesser::guess() {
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

std::string StepGuesser::termOf(std::size_t index) const {
    const Strings terms = argumentFor(m_step, m_kernel, index).terms;
    return terms.empty() ? "" : terms[0];
}

bool StepGuesser::isKnown(const std::string& name) const {
    return findNamed(m_setup.constants, name) || findNamed(m_setup.defines, name) || contains(m_counters, name);
}

bool StepGuesser::lacks(std::size_t index) const {
    const Parameter& parameter = m_parameters[index];
    if (!parameter.takesBuffer())
        return !findArgument(m_step, m_kernel, index) && !isKnown(parameter.name);
    const Buffer* buffer = findNamed(m_setup.buffers, termOf(index));
    return buffer
               ? buffer->shape.guessed || buffer->init.guessed || (!buffer->shape.given() && !buffer->init.hasOwnSize())
               : isIdentifier(termOf(index)) && termOf(index) != nullArgument;
}

bool StepGuesser::lacksAnything() const {
    for (std::size_t index = 0; index < m_parameters.size(); ++index)
        if (lacks(index))
            return true;
    return !m_step.global.given();
}

bool StepGuesser::isWholeScalar(std::size_t index) const {
    const Parameter& parameter = m_parameters[index];
    return parameter.space == Space::Private && parameter.type.kind == Type::Kind::Scalar &&
           !isFloating(parameter.type.scalar);
}

bool StepGuesser::indexesWithData(const Trace& trace) const {
    return std::ranges::any_of(trace.reaches, &Reach::followsData) || trace.indices.any();
}

double StepGuesser::limitOf(const Parameter& parameter) const {
    const Scalar scalar = parameter.type.scalar;
    if (parameter.space == Space::Image)
        return parameter.pixels.value_or(Pixels::Float) == Pixels::Float ? 1 : 256;
    if (parameter.type.isRecord() || isFloating(scalar) || !parameter.type.enumerators.empty())
        return 1;
    return std::min(m_dataLimit, scalar == Scalar::Char ? 128.0 : 256.0);
}

TracedLaunch StepGuesser::trial(const Setup& values) const {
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

TracedLaunch StepGuesser::trial() const {
    return trial({.constants = m_setup.constants, .defines = m_setup.defines});
}

Strings StepGuesser::requiredGroup() const {
    return mapped(m_kernel.requiredGroup, [](std::uint64_t size) { return std::to_string(size); });
}

void StepGuesser::setGuess(const std::string& name, const std::string& value) {
    if (const Setting* constant = findNamed(m_setup.constants, name); constant && contains(m_open, name))
        put(m_setup.constants, name, value, true);
}

void StepGuesser::addConstant(const std::string& name, const std::string& value) {
    if (isKnown(name))
        return;
    put(m_setup.constants, name, value, true);
    m_open.push_back(name);
}

void StepGuesser::addScalars() {
    for (std::size_t index = 0; index < m_parameters.size(); ++index) {
        const Parameter& parameter = m_parameters[index];
        if (!lacks(index) || !parameter.problem.empty())
            continue;
        if (parameter.space == Space::Sampler)
            m_step.args.push_back({.name = parameter.name, .sampler = Sampler(), .guessed = true});
        if (parameter.space != Space::Private)
            continue;
        const Strings values = mapped(Layout(parameter.type).fields(), [&](const Field& field) {
            return field.enumerators.empty() ? usualValueOf(parameter.name + field.name, field.scalar).value_or("16")
                                             : field.enumerators[0].name;
        });
        if (isWholeScalar(index) ? parameter.type.enumerators.empty() : parameter.type.kind == Type::Kind::Scalar)
            addConstant(parameter.name, values[0]);
        else
            m_step.args.push_back({.name = parameter.name, .terms = values, .guessed = true});
    }
}

void StepGuesser::findSizes(const Trace& trace) {
    const Parameters sizeLike =
        trace.strides | trace.loopBounds | trace.bounds[0].scalars | trace.bounds[1].scalars | trace.bounds[2].scalars;
    for (std::size_t index = 0; index < m_parameters.size(); ++index) {
        const Parameter& parameter = m_parameters[index];
        const std::string term = termOf(index);
        if (!isWholeScalar(index) || usualValueOf(parameter.name, parameter.type.scalar) ||
            !findNamed(m_setup.constants, term))
            continue;
        const std::string word = lowerCase(parameter.name);
        const std::size_t bit = index % sizeLike.size();
        const bool namedAsSize =
            word == "n" || (trace.indices[bit] && contains(Strings{"w", "h", "nx", "ny", "nz"}, word)) ||
            std::ranges::any_of(std::array{"size", "count", "len", "num", "width", "height", "depth", "rows", "cols"},
                                [&](const char* part) { return containsText(word, part); });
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

void guessStep(Setup& setup, Step& step, const Signature& kernel, const std::vector<FunctionSketch>& sketches,
               const Strings& counters) {
    StepGuesser(setup, step, kernel, sketches, counters).guess();
}

} // namespace kp
