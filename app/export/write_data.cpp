#include "base/lists.h"
#include "export/fill_translation.h"
#include "export/host_numbers.h"
#include "workers/remote_elements.h"

namespace kp {
namespace {

using Op = Expression::Op;

/// More than this would bury the program, so it goes into a file.
constexpr std::size_t maxListedBytes = 8192;
constexpr std::size_t maxEdits = 256;

/// Declares one array on the host, and gives it its values.
class ArrayWriter {
public:
    ArrayWriter(HostProgram& program, std::size_t index, Role role)
        : m_program(program), m_dialect(program.dialect), m_code(program.code), m_index(index), m_role(role),
          m_buffer(program.plan.buffers[index]), m_host(program.buffers[index]), m_layout(m_buffer.storage.type),
          m_name(role == Role::Start ? m_host.start : m_host.wanted), m_type(program.types.nameOf(m_layout.type())),
          m_count(codeOf(m_host.count, m_dialect)) {}

    void write(const Recipe& recipe, const Data& data) {
        const auto edits = editsOf(m_program, m_name, m_layout.type(), recipe);
        const auto asCode =
            Overloaded{[&](const Recipe::Zeros&) { return declare(m_dialect.zeros); },
                       [&](const Recipe::Listed& listed) { return list(listed.bytes, data); },
                       [&](const Recipe::Formula& formula) { return fill(formula, data); },
                       [&](const Recipe::Random& random) { return draw(random); }, [](const auto&) { return false; }};
        if (!edits || edits->size() > maxEdits || !std::visit(asCode, recipe.base))
            return load(recipe);
        for (const std::string& edit : *edits)
            m_code.add(edit);
    }

private:
    bool declare(std::string_view form, const Strings& more = {}) {
        Strings arguments{m_name, m_type, m_count};
        append(arguments, more);
        m_code.say(form, arguments);
        m_program.release(m_dialect.release, m_name);
        return true;
    }

    void load(const Recipe& recipe) {
        const std::string file = m_name + ".bin";
        m_program.exported.files.push_back(
            {file, "",
             std::make_shared<RemoteElements>(m_program.job.outcome().runner, m_program.plan, m_index, m_role)});
        if (const auto* source = std::get_if<Recipe::File>(&recipe.base)) {
            m_code.paragraph("The values of " + m_program.literal(Path(source->path).filename().string()) +
                             ", as the device stores them.");
            m_program.exported.inputs.emplace_back(source->path);
        } else if (std::holds_alternative<Recipe::Formula>(recipe.base)) {
            m_program.exported.notes.push_back({Severity::Note,
                                                fmt::format("The fill of {} is exported as its values, in {}: {} code "
                                                            "would not give the same ones.",
                                                            m_buffer.name, file, m_dialect.title),
                                                m_buffer.where});
        }
        declare(m_dialect.loaded, {m_program.literal(file)});
    }

    bool list(const Bytes& bytes, const Data& data) {
        if (bytes.size() > maxListedBytes)
            return false;
        // Whoever changes the constant must hear that the list no longer fits.
        if (m_host.count.op != Op::Literal)
            m_program.when(fmt::format("{} != {}", factorOf(m_host.count, m_dialect), m_buffer.storage.count()),
                           phrase(m_dialect.giveUp, {m_program.literal(m_name + " lists another number of values")}));
        if (data.kind == Data::Kind::Text)
            return declare(m_dialect.text,
                           {bytesLiteral(m_dialect.language, asText(bytes)), std::to_string(bytes.size())});
        Strings elements;
        for (std::size_t at = 0; at < bytes.size(); at += m_layout.size())
            elements.push_back(m_program.types.initialiser(
                m_layout.type(), mapped(m_layout.fields(), [&](const Field& field) {
                    return hostLiteral(m_dialect.language, field.scalar, &bytes[at + field.offset]);
                })));
        m_code.say(m_dialect.listed, {m_name, m_program.types.listedNameOf(m_layout.type()), listOf(elements)});
        return true;
    }

    /// A long list gets lines of its own.
    static std::string listOf(const Strings& elements) {
        constexpr std::size_t inOneLine = 70;
        constexpr std::size_t rowWidth = 100;
        if (std::string all = join(elements, ", "); all.size() <= inOneLine)
            return all;
        Strings rows;
        for (const std::string& element : elements) {
            if (rows.empty() || rows.back().size() + element.size() > rowWidth || element.size() > rowWidth / 3)
                rows.emplace_back("   ");
            rows.back() += " " + element + ",";
        }
        return "\n" + join(rows, "\n") + "\n";
    }

    /// Puts `body` in a loop over the elements, with those of i, x, y and z that it uses.
    void forEachElement(const std::function<void(CodeText&)>& body) {
        CodeText inner(m_dialect.language, 0);
        body(inner);
        const std::set<std::string> used = namesUsedIn(m_dialect.language, inner.text());
        const auto usesAny =
            std::ranges::any_of(Strings{"i", "x", "y", "z"}, [&](auto& name) { return used.contains(name); });
        declare(m_dialect.zeros);
        if (!m_dialect.isPython())
            m_code.open(phrase(m_dialect.loop, {"i", factorOf(m_host.count, m_dialect)}));
        else if (usesAny)
            m_code.say("i = np.arange($1)", {m_count});
        HostExpression rest = HostExpression::variable("i", 0, true);
        for (std::size_t axis = 0; axis < m_host.shape.size(); ++axis) {
            HostExpression side = m_host.shape[axis];
            side.isNonNegative = true;
            const HostExpression position =
                axis + 1 == m_host.shape.size()
                    ? rest
                    : HostExpression::of(Op::Remainder, HostExpression::Kind::Integer, {rest, side});
            if (const std::string name(1, "xyz"[axis]); used.contains(name))
                m_code.say(m_dialect.constant, {name, "int64_t", codeOf(position, m_dialect)});
            rest = HostExpression::of(Op::Divide, HostExpression::Kind::Integer, {rest, side});
        }
        m_code.add(inner.text());
        if (!m_dialect.isPython())
            m_code.close();
    }

    /// `value` gets the position in the run.
    void assign(CodeText& code, const NumberRun& run, const std::function<std::string(const std::string&)>& value) {
        forEachLane(code, m_dialect, run, [&](const std::string& lane) {
            const std::string path = phrase(run.path, {lane});
            const char* allElements = path.empty() ? "[:]" : "";
            code.say(m_dialect.assignment, {m_name + (m_dialect.isPython() ? allElements : "[i]") + path, value(lane)});
        });
    }

    bool fill(const Recipe::Formula& formula, const Data& data) {
        const auto translations = translateFill(m_program, m_index, data.terms.at(0), formula.expression);
        if (!translations)
            return false;
        const ElementWriter element = [&](const HostExpression& node, const std::string& index, const std::string& lane,
                                          bool mayBeOutside) {
            return m_program.buffers[node.slot].start +
                   phrase(mayBeOutside ? ".take($1, axis=0, mode=\"clip\")" : "[$1]", {index}) +
                   m_program.pathIn(node, lane);
        };
        std::vector<NumberRun> runs = m_program.types.runsOf(m_layout.type(), PathStart::Column);
        if (translations->size() > 1) {
            runs.clear();
            for (const std::string& path : m_program.types.pathsOf(m_layout.type(), PathStart::Column))
                runs.push_back({.path = path, .scalar = m_layout.fields()[runs.size()].scalar});
        }
        forEachElement([&](CodeText& code) {
            for (std::size_t index = 0; index < runs.size(); ++index)
                assign(code, runs[index], [&](const std::string&) {
                    return codeAs(runs[index].scalar, translations->at(index), m_dialect, element);
                });
        });
        return true;
    }

    bool draw(const Recipe::Random& random) {
        const auto number = [&](const Number& value) { return codeOf(HostExpression::literal(value), m_dialect); };
        const std::size_t lanes = m_layout.fields().size();
        forEachElement([&](CodeText& code) {
            for (const NumberRun& run : m_program.types.runsOf(m_layout.type(), PathStart::Column))
                assign(code, run, [&](const std::string& lane) {
                    const std::string position = (lanes > 1 ? fmt::format("{} * i", lanes) : "i") +
                                                 (run.firstLane > 0 ? fmt::format(" + {}", run.firstLane) : "") +
                                                 (run.count > 1 ? " + " + lane : "");
                    const bool isReal = isFloating(run.scalar);
                    return fmt::format(
                        "random_{}({}, {}, {}, {})", isReal ? nameOf(run.scalar) : "integer",
                        number(Number::whole(random.seed)), position,
                        number(isReal ? Number::inexact(random.low.real()) : random.low.ceil()),
                        number(isReal ? Number::inexact(random.high.real()) : random.high.ceil() - Number::whole(1)));
                });
        });
        return true;
    }

    HostProgram& m_program;
    const HostDialect& m_dialect;
    CodeText& m_code;
    std::size_t m_index;
    Role m_role;
    const BufferPlan& m_buffer;
    const HostBuffer& m_host;
    Layout m_layout;
    std::string m_name;
    std::string m_type;
    std::string m_count;
};

} // namespace

std::optional<Strings> editsOf(HostProgram& program, const std::string& array, const Type& type, const Recipe& recipe) {
    const Layout layout(type);
    const Strings paths = program.types.pathsOf(type, PathStart::Element);
    Strings edits;
    for (const Patch& patch : recipe.patches) {
        const auto field = std::ranges::find(layout.fields(), patch.offset % layout.size(), &Field::offset);
        if (field == layout.fields().end() || sizeOf(field->scalar) != patch.bytes.size())
            return std::nullopt;
        const std::string value = hostLiteral(program.dialect.language, field->scalar, patch.bytes.data());
        // Another member of a union may have put the bits of a NaN here, which no literal spells.
        if (layout.columns().size() > layout.fields().size() && containsText(lowerCase(value), "nan"))
            return std::nullopt;
        edits.push_back(phrase(program.dialect.assignment, {fmt::format("{}[{}]{}", array, patch.offset / layout.size(),
                                                                        paths[field - layout.fields().begin()]),
                                                            value}));
    }
    return edits;
}

void writeData(HostProgram& program) {
    const std::vector<BufferPlan>& buffers = program.plan.buffers;
    const auto write = [&](std::size_t index, Role role, const Recipe& recipe, const Data& data) {
        const std::size_t before = program.code.text().size();
        ArrayWriter(program, index, role).write(recipe, data);
        if (std::ranges::count(program.code.text().substr(before), '\n') > 1)
            program.code.paragraph();
    };
    if (!buffers.empty())
        program.code.paragraph("Starting values");
    for (std::size_t index = 0; index < buffers.size(); ++index)
        within("Buffer " + buffers[index].name, buffers[index].where, [&] {
            write(index, Role::Start, buffers[index].init, findNamed(program.setup.buffers, buffers[index].name)->init);
        });
    bool isFirst = true;
    for (std::size_t index = 0; index < buffers.size(); ++index) {
        const std::optional<Expectation>& expect = buffers[index].expect;
        if (!expect || std::holds_alternative<Recipe::EndOfBuffer>(expect->recipe.base))
            continue;
        if (std::exchange(isFirst, false))
            program.code.paragraph("Expected values");
        within("Expected values of " + buffers[index].name, expect->where, [&] {
            write(index, Role::Wanted, expect->recipe, findNamed(program.setup.expect, buffers[index].name)->data);
        });
    }
}

} // namespace kp
