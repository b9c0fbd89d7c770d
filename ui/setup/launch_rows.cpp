#include "base/lists.h"
#include "document/editing/setup_edits.h"
#include "setup/local_size.h"
#include "ui/setup/setup_rows.h"

namespace kp {
namespace {

class StepRows {
public:
    StepRows(const SetupView& view, StepId id)
        : m_view(view), m_setup(view.setup()), m_id(id), m_step(stepAt(m_setup, id)), m_launch(m_step.launch()),
          m_kernel(m_launch ? findNamed(view.analysis->kernels, m_launch->kernel) : nullptr) {}

    Rows rows() {
        if (!m_launch) {
            m_rows = {heading("Loop")};
            append(m_rows, loopRows());
        } else {
            addLaunch();
        }
        if (m_kernel && !m_kernel->parameters.empty())
            m_rows.push_back(heading("Arguments"));
        for (std::size_t index = 0; m_kernel && index < m_kernel->parameters.size(); ++index)
            m_rows.push_back(argument(index));
        m_rows.push_back(heading("Constants"));

        append(m_rows, settingRows(m_view, &Setup::constants, m_shown));
        addOtherBuffers();
        return std::move(m_rows);
    }

private:
    using StepChange = std::function<void(Step&, const std::string&)>;

    Row field(const QString& label, std::string_view value, const QString& placeholder, const QString& tip,
              StepChange change) const {
        return m_view.field(label, value, placeholder, tip,
                            [id = m_id, change = std::move(change)](Setup& setup, const std::string& text) {
                                change(stepAt(setup, id), text);
                            });
    }

    void addLaunch() {
        const auto extent = [&](const QString& label, Extent Launch::*sizes, const QString& placeholder,
                                const QString& tip) {
            const auto change = [id = m_id, sizes](Setup& setup, const std::string& text) {
                Launch& launch = launchAt(setup, id);
                if (sizes == &Launch::local)
                    setLocalSize(setup, launch, parseExtent(text));
                else
                    launch.*sizes = parseExtent(text);
                // A guessed global size depends on the other two, which must not be guessed around it.
                launch.global.guessed &= sizes != &Launch::offset;
            };
            return marked(m_view.field(label, listText((m_launch->*sizes).terms), placeholder,
                                       tip + " One size, or up to three with commas between.", change),
                          (m_launch->*sizes).guessed);
        };
        const bool required = m_kernel && !m_kernel->requiredGroup.empty();
        m_rows = {heading("Launch"),
                  m_view.choice("Kernel", m_launch->kernel, namesOf(m_view.analysis->kernels),
                                [id = m_id](Setup& setup, const std::string& name) {
                                    Launch& launch = launchAt(setup, id);
                                    if (std::exchange(launch.kernel, name) != name && launch.hasPositionalArgs())
                                        launch.args.clear();
                                }),
                  extent("Global size", &Launch::global, {}, "Work-items in all."),
                  extent("Local size", &Launch::local,
                         required ? qs(describe(m_kernel->requiredGroup) + ", as required") : "the driver's choice",
                         "Work-items in a group."),
                  extent("Offset", &Launch::offset, "0", "The first work-item's id."),
                  {.kind = Row::Kind::Summary,
                   .label = "Loop",
                   .value = m_step.repeat.given() ? qs("× " + m_step.repeat.text) : "once",
                   .children = loopRows()}};
    }

    Rows loopRows() const {
        const auto term = [&](const QString& label, Term Step::*which, const QString& placeholder, const QString& tip) {
            return field(label, (m_step.*which).text, placeholder, tip,
                         [which](Step& step, const std::string& text) { step.*which = {parseTerm(text)}; });
        };
        return {term("Repeat", &Step::repeat, "1", "How many passes; with Until, the most."),
                field("Counter", m_step.counter, "a name for the pass",
                      "Counts from 0. A parameter of this name takes it.",
                      [](Step& step, const std::string& text) {
                          step.counter = trimmed(text).empty() ? "" : parseName(text);
                      }),
                field("Swap", listText(m_step.swap), "two buffers: a, b",
                      "They exchange contents after each pass, so the first is always the newest.",
                      [](Step& step, const std::string& text) {
                          step.swap = mapped(splitWords(replaced(text, ",", " ")), parseName);
                          if (!step.swap.empty() && step.swap.size() != 2)
                              refuse("Name two buffers, such as a, b.");
                      }),
                term("Until", &Step::until, "such as done(0) == 1",
                     "Tested after each pass, on the buffers' present contents.")};
    }

    Row argument(std::size_t index) {
        const Parameter& parameter = m_kernel->parameters[index];
        const Argument given = argumentFor(*m_launch, *m_kernel, index);
        const QString label = qs(parameter.name);
        if (!parameter.problem.empty())
            return {.kind = Row::Kind::Summary, .label = label, .value = qs(parameter.problem)};
        if (parameter.takesBuffer())
            return bufferArgument(parameter, listText(given.terms));
        if (parameter.space == Space::Sampler)
            return sampler(parameter, given);

        const Setting* constant = findArgument(*m_launch, *m_kernel, index) || isCounter(parameter.name)
                                      ? nullptr
                                      : findNamed(m_setup.constants, parameter.name);
        if (constant)
            m_shown.push_back(constant->name);
        const QString tip = parameter.space == Space::Local
                                ? qs("How many elements of " + parameter.type.name + " each group gets.")
                                : qs(Layout(parameter.type).describe());
        Row row = m_view.field(label, constant ? constant->value.text : listText(given.terms), {}, tip,
                               [id = m_id, kernel = *m_kernel, index](Setup& setup, const std::string& text) {
                                   setScalarArgument(setup, id, kernel, index, parseTerms(text));
                               });
        row.choices = qs(namesOf(parameter.type.enumerators));
        if (parameter.type.isRecord() && parameter.space == Space::Private)
            row.children = fieldsOf(parameter, given);
        return marked(row, constant ? constant->guessed : given.guessed);
    }

    bool isCounter(const std::string& name) const {
        return std::ranges::any_of(allSteps(m_setup), [&](const Step* step) { return step->counter == name; });
    }

    Rows fieldsOf(const Parameter& parameter, const Argument& given) const {
        const Layout layout(parameter.type);
        Rows rows;
        for (std::size_t lane = 0;
             layout.fields().size() == given.terms.size() && lane < std::min<std::size_t>(given.terms.size(), 64);
             ++lane)
            rows.push_back(field(qs(layout.fields()[lane].name), given.terms[lane], {},
                                 qs(nameOf(layout.fields()[lane].scalar)),
                                 [kernel = *m_kernel, name = parameter.name, terms = given.terms,
                                  lane](Step& step, const std::string& text) {
                                     Argument argument{name, terms};
                                     parseExpression(text);
                                     argument.terms[lane] = trimmed(text);
                                     setArgument(*step.launch(), kernel, argument);
                                 }));
        return rows;
    }

    Row bufferArgument(const Parameter& parameter, const std::string& name) {
        Row binding = field("Buffer", name, {}, "The name of a buffer, old or new, or NULL.",
                            [kernel = *m_kernel, own = parameter.name](Step& step, const std::string& text) {
                                setArgument(*step.launch(), kernel, {own, {parseName(text)}});
                            });
        binding.choices = qs(namesOf(m_setup.buffers));
        if (parameter.space != Space::Image)
            binding.choices << qs(nullArgument);
        m_shown.push_back(name);
        if (const Buffer* buffer = findNamed(m_setup.buffers, name))
            return bufferRow(m_view, qs(parameter.name), *buffer, parameter.space == Space::Image, {binding});
        return {.kind = Row::Kind::Summary, .label = qs(parameter.name), .value = qs(name), .children = {binding}};
    }

    Row sampler(const Parameter& parameter, const Argument& given) const {
        const Sampler now = given.sampler.value_or(Sampler());
        const auto choice = [&]<class Value>(const QString& label, Value Sampler::*part, const Strings& names) {
            return m_view.choice(
                label, names[static_cast<std::size_t>(now.*part)], names,
                [=, id = m_id, kernel = *m_kernel, own = parameter.name](Setup& setup, const std::string& name) {
                    Sampler changed = now;
                    changed.*part = static_cast<Value>(std::ranges::find(names, name) - names.begin());
                    setArgument(launchAt(setup, id), kernel, {.name = own, .sampler = changed});
                });
        };
        const Rows parts{choice("Coordinates", &Sampler::normalized, {"pixels", "normalized"}),
                         choice("Addressing", &Sampler::addressing, addressingNames()),
                         choice("Filter", &Sampler::filter, filterNames())};
        return {.kind = Row::Kind::Summary,
                .label = qs(parameter.name),
                .value = parts[1].value + " · " + parts[2].value,
                .guessed = given.guessed,
                .children = parts};
    }

    void addOtherBuffers() {
        const std::size_t before = m_rows.size();
        for (const Buffer& buffer : m_setup.buffers) {
            if (contains(m_shown, buffer.name))
                continue;
            if (m_rows.size() == before)
                m_rows.push_back(heading("Other buffers"));
            const BufferPlan* planned = m_view.plan ? findNamed(m_view.plan->buffers, buffer.name) : nullptr;
            m_rows.push_back(bufferRow(m_view, qs(buffer.name), buffer, planned && planned->storage.format, {}));
            m_rows.back().children.push_back(m_view.link(
                "", "Remove this buffer", [name = buffer.name](Setup& setup) { removeBuffer(setup, name); }));
        }
    }

    const SetupView& m_view;
    const Setup& m_setup;
    StepId m_id;
    const Step& m_step;
    const Launch* m_launch;
    const Signature* m_kernel;
    Strings m_shown; ///< Constants and buffers that are edited as arguments.
    Rows m_rows;
};

} // namespace

Rows launchRows(const SetupView& view, StepId step) {
    if (view.setup().steps.empty())
        return {heading(view.document->problem() ? "The setup file has an error; see the log."
                                                 : "Type a kernel, and its arguments appear here.")};
    return StepRows(view, step).rows();
}

} // namespace kp
