#include "setup/guessing/step_draft.h"

#include "base/lists.h"
#include "setup/constants.h"
#include "setup/project.h"

namespace kp {

StepDraft::StepDraft(Setup& setup, Launch& step, const Signature& kernel, const std::vector<FunctionSketch>& sketches,
                     const Strings& counters)
    : setup(setup), step(step), kernel(kernel), inputs(inputsOf(kernel)), m_sketches(sketches), m_counters(counters) {}

bool StepDraft::lacks(std::size_t parameter) const {
    if (!kernel.parameters[parameter].takesBuffer())
        return !findArgument(step, kernel, parameter) && !isKnown(kernel.parameters[parameter].name);
    const std::string name = termOf(parameter);
    if (const Buffer* buffer = findNamed(setup.buffers, name))
        return buffer->shape.guessed || buffer->init.guessed || (!buffer->shape.given() && !buffer->init.hasOwnSize());
    return isIdentifier(name) && name != nullArgument;
}

Strings* StepDraft::guessedFieldsOf(std::size_t parameter) const {
    if (has(m_settingsBuffers, parameter)) {
        Data& init = findNamed(setup.buffers, termOf(parameter))->init;
        return init.guessed ? &init.terms : nullptr;
    }
    Argument* argument = findNamed(step.args, kernel.parameters[parameter].name);
    return argument && argument->guessed ? &argument->terms : nullptr;
}

Strings StepDraft::fieldsOf(std::size_t parameter) const {
    if (has(m_settingsBuffers, parameter))
        return findNamed(setup.buffers, termOf(parameter))->init.terms;
    return argumentFor(step, kernel, parameter).terms;
}

std::string StepDraft::termOf(std::size_t input) const {
    const KernelInput& given = inputs[input];
    const Strings terms = given.field ? fieldsOf(given.parameter) : argumentFor(step, kernel, input).terms;
    return given.field.value_or(0) < terms.size() ? terms[given.field.value_or(0)] : "";
}

bool StepDraft::isOpen(std::size_t input) const {
    const std::string term = termOf(input);
    if (!inputs[input].isNumber || isKnown(term))
        return inputs[input].isNumber && contains(m_openConstants, term);
    return inputs[input].field && guessedFieldsOf(inputs[input].parameter);
}

void StepDraft::choose(std::size_t input, const std::string& term) {
    if (!isOpen(input))
        return;
    const bool needsName = !Number::parse(term);
    if (const std::string name = needsName ? constantOf(input) : termOf(input); isKnown(name))
        setConstant(name, term);
    else
        guessedFieldsOf(inputs[input].parameter)->at(inputs[input].field.value()) = term;
}

std::string StepDraft::constantOf(std::size_t input) {
    if (isOpen(input) && !isKnown(termOf(input))) {
        const std::string name = freeName(inputs[input].name);
        addConstant(name, termOf(input));
        guessedFieldsOf(inputs[input].parameter)->at(inputs[input].field.value()) = name;
    }
    return findNamed(setup.constants, termOf(input)) ? termOf(input) : "";
}

Strings StepDraft::sizesAmong(const Inputs& scalars) const {
    Strings names;
    for (std::size_t input = 0; input < inputs.size(); ++input)
        if (has(scalars, input) && inputs[input].isNumber && contains(sizes, termOf(input)))
            names.push_back(termOf(input));
    return names;
}

bool StepDraft::isKnown(const std::string& name) const {
    return findNamed(setup.constants, name) || findNamed(setup.defines, name) || contains(m_counters, name);
}

void StepDraft::addConstant(const std::string& name, const std::string& value) {
    if (isKnown(name))
        return;
    put(setup.constants, name, value, true);
    m_openConstants.push_back(name);
}

std::string StepDraft::freeName(std::string name) const {
    while (findNamed(kernel.parameters, name) || findNamed(setup.defines, name) || contains(m_counters, name))
        name += "_items";
    return name;
}

void StepDraft::setConstant(const std::string& name, const std::string& value) {
    if (contains(m_openConstants, name))
        put(setup.constants, name, value, true);
}

std::string StepDraft::termFor(double number) const {
    const TracedLaunch defines{scopeOrPartOf({.defines = setup.defines})};
    for (const Setting& define : setup.defines)
        if (number > 2 && defines.valueOf(define.name) == number)
            return define.name;
    return wholeTerm(number);
}

void StepDraft::addSettingsBuffer(std::size_t parameter, Strings values) {
    const std::string name = termOf(parameter);
    if (!findNamed(setup.buffers, name))
        setup.buffers.push_back({.name = name, .init = {.guessed = true}});
    Buffer& buffer = *findNamed(setup.buffers, name);
    if (buffer.init.guessed && !buffer.shape.given()) {
        buffer.init = {.kind = Data::Kind::Values, .terms = std::move(values), .guessed = true};
        buffer.shape = {{"1"}, {}, true};
    }
    if (buffer.init.kind != Data::Kind::Values)
        return;
    m_settingsBuffers |= onlyInput(parameter);
    inputs = inputsOf(kernel, m_settingsBuffers);
}

Data StepDraft::dataFor(std::size_t index) const {
    const Parameter& parameter = kernel.parameters[index];
    const auto fill = [](std::string term) {
        return Data{.kind = Data::Kind::Fill, .terms = {std::move(term)}, .guessed = true};
    };
    const auto random = [](double low, double high) {
        return Data{.kind = Data::Kind::Random, .terms = {wholeTerm(low), wholeTerm(high)}, .guessed = true};
    };
    if (parameter.space == Space::Image) {
        const Buffer* buffer = findNamed(setup.buffers, termOf(index));
        if (buffer && containsText(upperCase(buffer->format.text), "INT8"))
            return random(0, 128);
        return random(0, parameter.pixels.value_or(Pixels::Float) == Pixels::Float ? 1 : 256);
    }
    if (const auto rising = data.steps.find(index); rising != data.steps.end())
        return fill(rising->second == 1 ? "i" : wholeTerm(rising->second) + " * i");
    if (!parameter.type.enumerators.empty())
        return random(0, 1);
    if (parameter.type.isRecord()) { // All fields share one range, and whole ones should not all be 0.
        const Layout layout(parameter.type);
        const auto counts = [](const Field& field) { return !isFloating(field.scalar) && field.enumerators.empty(); };
        return random(0, std::ranges::any_of(layout.fields(), counts) ? 2 : 1);
    }
    if (isFloating(parameter.type.scalar))
        return has(data.flags, index) ? fill("i % 2") : random(0, 1);
    if (has(data.flags, index))
        return random(0, 2);
    return random(data.least, std::min(data.limit, parameter.type.scalar == Scalar::Char ? 128.0 : 256.0));
}

Strings StepDraft::group() const {
    if (step.local.given())
        return step.local.terms;
    return mapped(kernel.requiredGroup, [](std::uint64_t size) { return std::to_string(size); });
}

ArgumentValues StepDraft::valuesOf(std::size_t index, const TracedLaunch& traced) const {
    const Parameter& parameter = kernel.parameters[index];
    if (!parameter.problem.empty())
        return {};
    if (parameter.space == Space::Private || has(m_settingsBuffers, index))
        return {mapped(fieldsOf(index), [&](const std::string& term) {
            const Enumerator* enumerator = findNamed(parameter.type.enumerators, term);
            return enumerator ? static_cast<double>(enumerator->value) : traced.valueOf(term);
        })};
    if (!parameter.takesBuffer())
        return {};
    const Buffer* buffer = findNamed(setup.buffers, termOf(index));
    const bool isRandom = buffer && buffer->init.kind == Data::Kind::Random;
    const Data init = isRandom ? buffer->init : dataFor(index);
    if (init.kind != Data::Kind::Random)
        return {.greatest = 1, .step = data.steps.contains(index) ? data.steps.at(index) : 0};
    const double limit = traced.valueOf(init.terms[1]);
    const bool isWhole = limit > 1 && !isFloating(parameter.type.scalar) && !parameter.type.isRecord();
    return {.least = traced.valueOf(init.terms[0]), .greatest = limit - (isWhole ? 1 : 0.001)};
}

TracedLaunch StepDraft::tracedWith(const std::vector<Setting>& constants, TracedItems items) const {
    TracedLaunch traced{scopeOrPartOf({.constants = constants, .defines = setup.defines})};
    for (const std::string& counter : m_counters)
        traced.scope.constants[counter] = Number();
    const auto evaluateInto = [&](const Strings& terms, PerAxis& values, double least) {
        for (std::size_t axis = 0; axis < terms.size(); ++axis)
            values[axis] = std::fmax(least, std::floor(traced.valueOf(terms[axis])));
    };
    // Until there is a launch, a small one shows what the kernel does with its ids.
    const bool hasLaunch = step.global.given();
    evaluateInto(hasLaunch ? step.global.terms : Strings(3, "16"), traced.launch.global, 1);
    evaluateInto(hasLaunch || !group().empty() ? group() : Strings(3, "8"), traced.launch.local, 1);
    evaluateInto(step.offset.terms, traced.launch.offset, 0);
    for (std::size_t index = 0; index < kernel.parameters.size(); ++index)
        traced.launch.arguments.push_back(valuesOf(index, traced));
    traced.trace = traceKernel(kernel, inputs, m_sketches, traced.launch, items);
    constexpr long stepsToSetUp = 1000;
    m_stepsTraced += traced.trace.steps + stepsToSetUp;
    return traced;
}

std::string bracketed(const std::string& term) {
    const bool isCall =
        term.ends_with(')') && isIdentifier(term.substr(0, term.find('('))) && term.find(')') + 1 == term.size();
    return isIdentifier(term) || parseCount(term) || isCall ? term : "(" + term + ")";
}

std::string productTerm(const Strings& terms) {
    Strings factors = terms;
    std::erase(factors, "1");
    if (factors.size() < 2)
        return factors.empty() ? "1" : factors[0];
    return join(mapped(factors, bracketed), " * ");
}

} // namespace kp
