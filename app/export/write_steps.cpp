#include "base/lists.h"
#include "export/host_numbers.h"
#include "export/host_program.h"
#include "export/pass_sample.h"
#include "language/builtins.h"

namespace kp {
namespace {

using Op = Expression::Op;
using Kind = HostExpression::Kind;

/// Where in the loops a step stands.
struct Nesting {
    HostScope scope;
    PassSample passes;
    std::size_t depth = 0;
};

class StepWriter {
public:
    explicit StepWriter(HostProgram& program) : m_program(program), m_dialect(program.dialect), m_code(program.code) {}

    void declareObjects() {
        forEachStep(m_program.plan.steps, [&](const StepPlan& step) {
            if (!step.launch())
                return;
            const std::string& kernel = step.launch()->kernel;
            if (findBuiltin(kernel))
                refuse("The kernel {} is named like a built-in function, so on PoCL a host program would not find it. "
                       "Rename it.",
                       inQuotes(kernel));
            if (const auto [entry, isNew] = m_kernels.try_emplace(kernel); isNew) {
                entry->second = m_program.names.claim(kernel + "_kernel");
                m_code.say(m_dialect.kernel, {entry->second, m_program.literal(kernel == "main" ? mainAlias : kernel)});
                m_program.release(m_dialect.releaseKernel, entry->second);
            }
            for (const ArgumentPlan& argument : step.launch()->arguments)
                if (const auto* sampler = std::get_if<Sampler>(&argument.value);
                    sampler && samplerName(*sampler).empty())
                    declare(*sampler, argument.parameter.name);
        });
    }

    void write(const std::vector<StepPlan>& steps, const Nesting& outer) {
        for (const StepPlan& step : steps) {
            m_code.paragraph();
            within(step.launch() ? "Kernel " + step.launch()->kernel : "", step.where, [&] { write(step, outer); });
        }
    }

private:
    std::string samplerName(const Sampler& sampler) const {
        const auto found = std::ranges::find(m_samplers, sampler, &std::pair<Sampler, std::string>::first);
        return found == m_samplers.end() ? "" : found->second;
    }

    void declare(const Sampler& sampler, const std::string& wish) {
        const std::string& name = m_samplers.emplace_back(sampler, m_program.names.claim(wish)).second;
        const auto truths = m_dialect.isPython() ? std::array{"False", "True"} : std::array{"CL_FALSE", "CL_TRUE"};
        m_code.say(m_dialect.sampler, {name, truths.at(sampler.normalized),
                                       addressingNames()[static_cast<std::size_t>(sampler.addressing)],
                                       filterNames()[static_cast<std::size_t>(sampler.filter)]});
        m_program.release(m_dialect.releaseSampler, name);
    }

    /// Loops side by side share a counter's name, but one inside another gets its own.
    std::string counterName(const Step& step, std::size_t depth) {
        if (step.counter.empty() && m_dialect.isPython() && !step.until.given())
            return "_";
        const auto [entry, isNew] = m_counters.try_emplace({step.counter, depth});
        const char* unnamed = m_dialect.isPython() ? "turn" : "pass";
        if (isNew)
            entry->second = m_program.names.claim(step.counter.empty() ? unnamed : step.counter);
        return entry->second;
    }

    void write(const StepPlan& plan, const Nesting& outer) {
        const Step& step = stepAt(m_program.setup, plan.id);
        const HostExpression repeat = outer.passes.translate(step.repeat.text, plan.repeat, outer.scope, Scalar::Long);
        Nesting inner{outer.scope, outer.passes.entering(plan), outer.depth + 1};
        const bool loops = step.repeat.given() || !step.counter.empty();
        const std::string counter = loops ? counterName(step, outer.depth) : "";
        if (!step.counter.empty())
            inner.scope.symbols[step.counter] = HostExpression::variable(counter, outer.depth);
        const bool needsBrackets = !m_dialect.isPython() && repeat.op != Op::Add && repeat.op != Op::Subtract;
        if (loops)
            m_code.open(phrase(m_dialect.loop,
                               {counter, needsBrackets ? factorOf(repeat, m_dialect) : codeOf(repeat, m_dialect)}));

        write(plan.steps(), inner);
        if (plan.launch())
            launch(*plan.launch(), *step.launch(), inner);
        if (!plan.steps().empty() && (plan.until || !plan.swap.empty()))
            m_code.paragraph();
        if (!plan.swap.empty())
            m_code.say(m_dialect.swap,
                       {m_program.buffers[plan.swap[0]].memory, m_program.buffers[plan.swap[1]].memory});
        if (plan.until) {
            m_program.when(untilCode(step.until.text, *plan.until, inner.scope), std::string(m_dialect.leave));
            m_program.when(
                fmt::format("{} + 1 == {}", counter, factorOf(repeat, m_dialect)),
                phrase(m_dialect.giveUp, {m_program.literal("The loop reached its limit before " + step.until.text)}));
        }
        if (loops)
            m_code.close();
    }

    std::string untilCode(const std::string& text, const Expression& planned, const HostScope& scope) {
        const auto translations =
            translationsOf(text, planned, {scope.symbols, &m_program.plan.buffers, true}, Kind::Truth);
        if (translations.empty())
            fail(Status::Unsupported,
                 "The until condition {} cannot be exported: a ulong may only be compared, and a struct's lane must be "
                 "a constant.",
                 inQuotes(text));
        return codeOf(translations.front(), m_dialect,
                      [&](const HostExpression& node, const std::string& index, const std::string& lane, bool) {
                          const BufferPlan& buffer = m_program.plan.buffers[node.slot];
                          if (buffer.storage.format)
                              fail(Status::Unsupported,
                                   "An until condition that reads an image, {}, cannot be exported.", buffer.name);
                          return fmt::format("{}(queue, {}, {}){}",
                                             m_program.functionFor(buffer.storage.type, "read", m_dialect.reader),
                                             m_program.buffers[node.slot].memory, index, m_program.pathIn(node, lane));
                      });
    }

    std::string valueCode(const ArgumentPlan::Value& value, const Type& type, const Strings& terms,
                          const Nesting& nesting) {
        const Layout layout(type);
        const bool isCpp = m_dialect.language == HostLanguage::Cpp;
        Strings numbers;
        for (const Field& field : layout.fields()) {
            const std::size_t lane = numbers.size();
            const HostExpression number =
                nesting.passes.translate(terms.at(lane), value.fields[lane], nesting.scope, field.scalar);
            numbers.push_back(codeAs(field.scalar, number, m_dialect));
            // Braces refuse to narrow.
            if (isCpp && type.kind != Type::Kind::Scalar && number.op != Op::Literal && field.scalar != Scalar::Half)
                numbers.back() = phrase(m_dialect.cast, {hostScalar(m_dialect.language, field.scalar), numbers.back()});
        }
        if (isCpp && type.kind == Type::Kind::Scalar && type.scalar == Scalar::Float && Number::parse(terms[0]) &&
            numbers[0].ends_with('f'))
            return numbers[0];
        return phrase(type.kind == Type::Kind::Scalar ? m_dialect.scalarArgument : m_dialect.valueArgument,
                      {m_program.types.listedNameOf(type), m_program.types.initialiser(type, numbers)});
    }

    std::string argumentCode(const ArgumentPlan& argument, const Strings& terms, const Nesting& nesting) {
        const Type& type = argument.parameter.type;
        return std::visit(
            Overloaded{
                [&](const ArgumentPlan::Null&) { return std::string(m_dialect.nullArgument); },
                [&](const ArgumentPlan::Buffer& buffer) {
                    return phrase(m_dialect.objectArgument, {m_program.buffers[buffer.index].memory});
                },
                [&](const ArgumentPlan::Local& local) {
                    const auto count = nesting.passes.translate(terms.at(0), local.count, nesting.scope, Scalar::Long);
                    return phrase(m_dialect.localArgument, {factorOf(count, m_dialect), m_program.types.nameOf(type),
                                                            std::to_string(type.size)});
                },
                [&](const ArgumentPlan::Value& value) { return valueCode(value, type, terms, nesting); },
                [&](const Sampler& sampler) { return phrase(m_dialect.objectArgument, {samplerName(sampler)}); }},
            argument.value);
    }

    std::string sizesCode(const std::vector<Expression>& planned, const Extent& extent, const Nesting& nesting) const {
        Strings sizes;
        for (const Expression& size : planned)
            sizes.push_back(codeOf(nesting.passes.translate(extent.given() ? extent.terms[sizes.size()] : "", size,
                                                            nesting.scope, Scalar::Long),
                                   m_dialect));
        return sizesOf(sizes, m_dialect);
    }

    void launch(const LaunchPlan& plan, const Launch& step, const Nesting& nesting) {
        const std::string& kernel = m_kernels.at(plan.kernel);
        const Signature& signature = *findNamed(m_program.job.outcome().analysis->kernels, plan.kernel);
        std::string passed;
        for (std::size_t index = 0; index < plan.arguments.size(); ++index) {
            const std::string& parameter = plan.arguments[index].parameter.name;
            const std::string code = within(parameter, {}, [&] {
                return argumentCode(plan.arguments[index], argumentFor(step, signature, index).terms, nesting);
            });
            const bool isPlain = namesUsedIn(m_dialect.language, code).contains(parameter) || !isIdentifier(parameter);
            m_code.say(m_dialect.setArgument, {kernel, std::to_string(index), code, isPlain ? "" : " // " + parameter});
            passed += ", " + code;
        }
        const std::string offset = sizesCode(plan.offset, step.offset, nesting);
        m_code.say(m_dialect.launch,
                   {kernel, std::to_string(plan.global.size()), offset, sizesCode(plan.global, step.global, nesting),
                    sizesCode(plan.local, step.local, nesting),
                    passed + (plan.offset.empty() ? "" : ", global_offset=" + offset)});
    }

    HostProgram& m_program;
    const HostDialect& m_dialect;
    CodeText& m_code;
    std::map<std::string, std::string> m_kernels;
    std::map<std::pair<std::string, std::size_t>, std::string> m_counters;
    std::vector<std::pair<Sampler, std::string>> m_samplers;
};

} // namespace

void writeSteps(HostProgram& program) {
    StepWriter writer(program);
    writer.declareObjects();
    program.code.paragraph("The steps");
    writer.write(program.plan.steps, {program.scope});
    program.code.add(program.dialect.finish);
}

} // namespace kp
