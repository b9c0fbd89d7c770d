#include "base/lists.h"
#include "data/number_text.h"
#include "setup/planning/planner.h"

namespace kp {
namespace {

/// Hours of work, even if each pass is one empty launch.
constexpr double maxPasses = 1e9;

bool sameLayout(const Type& a, const Type& b) {
    const auto alike = [](const Field& x, const Field& y) { return x.scalar == y.scalar && x.offset == y.offset; };
    return a.size == b.size && std::ranges::equal(Layout(a).fields(), Layout(b).fields(), alike);
}

std::string_view adviceOnGiving(const Parameter& parameter) {
    switch (parameter.space) {
    case Space::Local: return ", as its number of elements";
    case Space::Sampler: return "";
    case Space::Private: return ", or add a constant of that name";
    default: return ", or add a buffer of that name";
    }
}

class StepPlanner {
public:
    StepPlanner(Planning& planning, std::vector<BufferPlan>& buffers)
        : m_planning(planning), m_project(planning.project), m_buffers(buffers), m_scope(planning.scope) {}

    std::vector<StepPlan> plan(const std::vector<Step>& steps) {
        std::vector<StepPlan> plans;
        for (const Step& step : steps)
            if (step.enabled)
                plans.push_back(plan(step));
        return plans;
    }

private:
    StepPlan plan(const Step& step) {
        StepPlan plan{.id = step.id, .where = m_project.locate(step.origin)};
        const double passesAround = m_passes;
        within(step.launch() ? "Kernel " + step.launch()->kernel : "Loop", plan.where, [&] {
            if (step.repeat.given())
                plan.repeat = expression("repeat", step.repeat);
            if (plan.repeat.isConstant() && !step.until.given() && (m_passes *= plan.repeat.value.real()) > maxPasses)
                refuse("It would be done {:.0f} times, and the limit is {:.0f}.", m_passes, maxPasses);
            if (!step.counter.empty() && !isIdentifier(step.counter))
                refuse("The counter {} is not a name.", inQuotes(step.counter));
            m_scope.variables.push_back(step.counter);
            if (step.until.given())
                plan.until = until(step);
            plan.swap = swappedBuffers(step);
            if (const Launch* given = step.launch())
                plan.body = launch(*given, *findNamed(m_planning.analysis.kernels, given->kernel), step.origin);
        });
        if (step.loop())
            plan.body = this->plan(*step.loop());
        m_scope.variables.pop_back();
        m_passes = passesAround;
        return plan;
    }

    Expression expression(std::string_view subject, const Term& term) const {
        return within(subject, m_project.locate(term.origin), [&] {
            Expression compiled = compile(term.text, m_scope);
            if (compiled.isConstant())
                compiled.value.asCount();
            return compiled;
        });
    }

    Expression until(const Step& step) const {
        if (!step.repeat.given())
            refuse("'until' needs 'repeat', as the limit of its passes.");
        Scope scope = m_scope;
        scope.buffers = namesOf(m_buffers);
        return within("until", m_project.locate(step.until.origin), [&] { return compile(step.until.text, scope); });
    }

    std::vector<std::size_t> swappedBuffers(const Step& step) {
        if (step.swap.empty())
            return {};
        if (step.swap.size() != 2 || step.swap[0] == step.swap[1])
            refuse("'swap' takes the names of two buffers.");
        auto indices = mapped(step.swap, [&](const std::string& name) { return indexOfBuffer(m_buffers, name); });
        BufferPlan& a = m_buffers[indices[0]];
        BufferPlan& b = m_buffers[indices[1]];
        if (a.storage != b.storage)
            refuse("Swapped buffers need the same type, shape, format and flags, but {} is {} and {} is {}.", a.name,
                   describe(a.storage.type, a.storage.shape), b.name, describe(b.storage.type, b.storage.shape));
        a.isWritten = b.isWritten = true;
        return indices;
    }

    std::vector<Expression> sizes(std::string_view key, const Extent& extent, std::size_t dimensions) const {
        if (extent.given() && extent.terms.size() != dimensions)
            throw Failure(Status::Invalid,
                          fmt::format("'{}' has {}, but 'global' has {}.", key,
                                      counted(extent.terms.size(), "dimension"), dimensions),
                          m_project.locate(extent.origin));
        return mapped(extent.terms, [&](const std::string& term) { return expression(key, {term, extent.origin}); });
    }

    LaunchPlan launch(const Launch& step, const Signature& kernel, const Origin& origin) {
        if (!step.global.given())
            refuse("It needs 'global', the number of work-items.");
        const std::size_t dimensions = step.global.terms.size();
        LaunchPlan launch{kernel.name,
                          sizes("global", step.global, dimensions),
                          sizes("local", step.local, dimensions),
                          sizes("offset", step.offset, dimensions),
                          {},
                          kernel.requiredGroup};
        for (std::size_t axis = 0; !step.local.given() && !kernel.requiredGroup.empty() && axis < dimensions; ++axis)
            launch.local.push_back({.value = Number::whole(kernel.requiredGroup[axis])});

        if (step.hasPositionalArgs() && step.args.size() > kernel.parameters.size())
            refuse("It has {}, but {} are given.", counted(kernel.parameters.size(), "parameter"), step.args.size());
        for (const Argument& argument : step.args)
            if (!argument.name.empty() && !argument.dormant && !findNamed(kernel.parameters, argument.name))
                throw Failure(Status::Invalid,
                              fmt::format("It has no parameter {}. Its parameters are: {}.", inQuotes(argument.name),
                                          join(namesOf(kernel.parameters), ", ")),
                              m_project.locate(argument.origin));
        for (std::size_t index = 0; index < kernel.parameters.size(); ++index) {
            const Parameter& parameter = kernel.parameters[index];
            const Argument given = argumentFor(step, kernel, index);
            if (!parameter.problem.empty())
                throw Failure(Status::Unsupported,
                              fmt::format("The parameter {} cannot be given: {}.", parameter.name, parameter.problem),
                              {kernel.file, kernel.line});
            if (!findArgument(step, kernel, index) && !hasNamesake(parameter))
                refuse("Nothing is given for the parameter {}. Add it to 'args'{}.", parameter.name,
                       adviceOnGiving(parameter));
            launch.arguments.push_back(
                within(parameter.name, m_project.locate(findArgument(step, kernel, index) ? given.origin : origin),
                       [&] { return argument(given, parameter); }));
        }
        return launch;
    }

    bool hasNamesake(const Parameter& parameter) const {
        return parameter.takesBuffer()
                   ? findNamed(m_buffers, parameter.name) != nullptr
                   : m_scope.constants.contains(parameter.name) || contains(m_scope.variables, parameter.name);
    }

    ArgumentPlan argument(const Argument& given, const Parameter& parameter) {
        if (given.sampler.has_value() != (parameter.space == Space::Sampler))
            refuse("{}", given.sampler ? "Only a sampler takes a table."
                                       : "A sampler takes a table of normalized, addressing and filter.");
        if (given.sampler) {
            if (!given.sampler->normalized && given.sampler->addressing >= Addressing::Repeat)
                refuse("Addressing that repeats needs normalized coordinates.");
            return {parameter, *given.sampler};
        }
        if (parameter.space == Space::Private)
            return {parameter, value(given.terms, parameter)};
        if (given.terms.size() != 1)
            refuse("It takes {}, not a list.", parameter.takesBuffer() ? "a buffer's name" : "a number of elements");
        if (parameter.space == Space::Local)
            return {parameter, ArgumentPlan::Local{expression("", {given.terms[0], given.origin})}};
        if (given.terms[0] == nullArgument && parameter.space != Space::Image)
            return {parameter, ArgumentPlan::Null{}};
        const std::size_t index = indexOfBuffer(m_buffers, given.terms[0]);
        bind(m_buffers[index], parameter, m_project.locate(given.origin));
        return {parameter, ArgumentPlan::Buffer{index}};
    }

    ArgumentPlan::Value value(const Strings& terms, const Parameter& parameter) const {
        const Layout layout(parameter.type);
        if (terms.size() != layout.fields().size())
            refuse("{} holds {}, but {} given.", parameter.type.name, counted(layout.fields().size(), "number"),
                   terms.size() == 1 ? "1 is" : fmt::format("{} are", terms.size()));
        ArgumentPlan::Value value;
        for (const Field& field : layout.fields()) {
            const std::string& term = terms[value.fields.size()];
            std::array<std::byte, 8> bytes{};
            const bool plain = findNamed(field.enumerators, term) || Number::parse(term);
            value.fields.push_back(plain ? Expression() : compile(term, m_scope));
            if (value.fields.back().isConstant()) {
                storeText(field, term, m_scope, bytes.data());
                value.fields.back().value = Number::load(field.scalar, bytes.data());
            }
        }
        return value;
    }

    void bind(BufferPlan& buffer, const Parameter& parameter, const Location& where) {
        const Storage& storage = buffer.storage;
        if (storage.imageDimensions != parameter.imageDimensions)
            refuse("It takes {}, but {} is {}.",
                   parameter.imageDimensions ? "an " + parameter.type.name : "a plain buffer", buffer.name,
                   storage.format ? fmt::format("an image of {}", counted(storage.imageDimensions, "dimension"))
                                  : "a plain buffer");
        if (storage.format && parameter.pixels && storage.format->pixels() != *parameter.pixels)
            refuse("The kernel's read_image or write_image calls do not suit the format of {}, {}: f goes with FLOAT "
                   "and NORM "
                   "formats, i with SIGNED and ui with UNSIGNED.",
                   buffer.name, storage.format->text());
        if (!storage.format && !parameter.isVoid && !sameLayout(storage.type, parameter.type)) {
            const Message warning{Severity::Warning,
                                  fmt::format("The buffer {} holds {}, but the parameter {} takes its bytes as {}.",
                                              buffer.name, storage.type.name, parameter.name, parameter.type.name),
                                  where};
            if (!contains(m_planning.messages, warning))
                m_planning.messages.push_back(warning);
        }
        buffer.isRead |= parameter.isRead && !buffer.isWritten;
        buffer.isWritten |= parameter.isWritten;
    }

    Planning& m_planning;
    const Project& m_project;
    std::vector<BufferPlan>& m_buffers;
    Scope m_scope;
    double m_passes = 1; ///< Of the step being planned, as far as that is known before the run.
};

} // namespace

std::vector<StepPlan> planSteps(Planning& planning, std::vector<BufferPlan>& buffers) {
    return StepPlanner(planning, buffers).plan(planning.project.setup.steps);
}

} // namespace kp
