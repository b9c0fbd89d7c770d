#include "base/lists.h"
#include "export/host_numbers.h"
#include "export/host_program.h"

namespace kp {
namespace {

constexpr std::size_t maxPrintedFields = 32;

bool isResult(const BufferPlan& buffer) {
    return buffer.isWritten || buffer.expect;
}

class ResultWriter {
public:
    ResultWriter(HostProgram& program, std::size_t index)
        : m_program(program), m_dialect(program.dialect), m_buffer(program.plan.buffers[index]),
          m_host(program.buffers[index]), m_type(m_buffer.storage.type), m_count(codeOf(m_host.count, m_dialect)) {}

    void readAndPrint() {
        read(m_host.result, m_buffer, m_host);
        const std::string label = m_program.literal(m_buffer.name);
        if (m_buffer.isText && m_type.size == 1)
            m_program.code.say(m_dialect.printText, {label, m_host.result, m_count});
        else
            m_program.code.say(m_dialect.print, {printer(), label, m_host.result, m_count});
    }

    void match() {
        const std::string wanted = wantedArray();
        const Tolerance& tolerance = m_buffer.expect->tolerance;
        const auto real = [&](const std::optional<double>& limit) {
            return hostLiteral(m_dialect.language, Scalar::Double, Number::inexact(limit.value_or(0)));
        };
        const std::string limits =
            phrase(tolerance.isDefault() ? "" : m_dialect.tolerance,
                   {hostLiteral(m_dialect.language, Scalar::ULong, Number::whole(tolerance.ulp.value_or(0))),
                    real(tolerance.rtol), real(tolerance.atol)});
        for (const NumberRun& run : m_program.types.runsOf(m_type, PathStart::Column))
            forEachLane(m_program.code, m_dialect, run, [&](const std::string& lane) {
                const std::string_view family = isFloating(run.scalar) ? "reals" : "integers";
                const std::string function =
                    fmt::format("{}_{}", tolerance.isDefault() ? "matches" : "within",
                                m_dialect.language == HostLanguage::C ? nameOf(run.scalar) : family);
                const std::string path = phrase(run.path, {lane});
                m_program.code.say(m_dialect.match, {function, m_program.literal(m_buffer.name + run.label),
                                                     column(m_host.result, path, run.scalar),
                                                     column(wanted, path, run.scalar), m_count, limits});
            });
    }

private:
    /// Into an array of this buffer's type.
    void read(const std::string& array, const BufferPlan& buffer, const HostBuffer& host) {
        const bool isImage = buffer.storage.format.has_value();
        m_program.code.say(isImage ? m_dialect.readImage : m_dialect.readBuffer,
                           {array, m_program.types.nameOf(m_type), host.memory,
                            isImage ? join(sidesOf(host, 3, m_dialect), ", ") : codeOf(host.count, m_dialect)});
        m_program.release(m_dialect.release, array);
    }

    std::string printer() {
        const Layout layout(m_type);
        const Strings paths = m_program.types.pathsOf(m_type, PathStart::Element);
        Strings formats;
        Strings numbers;
        for (std::size_t lane = 0; lane < std::min(paths.size(), maxPrintedFields); ++lane) {
            const Scalar scalar = layout.fields()[lane].scalar;
            formats.push_back(printFormat(m_dialect.language, scalar));
            numbers.push_back(phrase(scalar == Scalar::Half && !m_dialect.isPython() ? "cl_half_to_float($1)" : "$1",
                                     {(m_dialect.isPython() ? "value" : "values[i]") + paths[lane]}));
        }
        if (paths.size() > maxPrintedFields)
            formats.emplace_back("...");
        return m_program.functionFor(
            m_type, "print", m_dialect.printer,
            {phrase(paths.size() > 1 ? "($1)" : "$1", {join(formats, ", ")}),
             phrase(m_dialect.isPython() && paths.size() > 1 ? "($1)" : "$1", {join(numbers, ", ")})});
    }

    std::string wantedArray() {
        const Recipe& recipe = m_buffer.expect->recipe;
        const auto* other = std::get_if<Recipe::EndOfBuffer>(&recipe.base);
        if (!other)
            return m_host.wanted;
        const BufferPlan& source = m_program.plan.buffers[other->buffer];
        if (isResult(source) && source.storage.type == m_type && recipe.patches.empty())
            return m_program.buffers[other->buffer].result;
        const auto edits = editsOf(m_program, m_host.wanted, m_type, recipe);
        if (!edits)
            fail(Status::Unsupported,
                 "The expected values of {} cannot be exported: a cell is edited in a member of a "
                 "union that is not its largest.",
                 m_buffer.name);
        read(m_host.wanted, source, m_program.buffers[other->buffer]);
        m_program.code.add(join(*edits, "\n"));
        return m_host.wanted;
    }

    /// The same number of each element.
    std::string column(const std::string& array, const std::string& path, Scalar scalar) const {
        if (m_dialect.language == HostLanguage::C)
            return path.empty() ? "COLUMN(" + array + ")" : phrase("MEMBER_COLUMN($1, $2)", {array, path.substr(1)});
        if (m_dialect.isPython() || (path.empty() && scalar != Scalar::Half))
            return array + path;
        return phrase("column_of($1, [&](const auto& element) { return $2; })",
                      {array, phrase(scalar == Scalar::Half ? "Half{element$1}" : "element$1", {path})});
    }

    HostProgram& m_program;
    const HostDialect& m_dialect;
    const BufferPlan& m_buffer;
    const HostBuffer& m_host;
    const Type& m_type;
    std::string m_count;
};

} // namespace

bool writeResults(HostProgram& program) {
    const std::vector<BufferPlan>& buffers = program.plan.buffers;
    if (std::ranges::any_of(buffers, isResult))
        program.code.paragraph("The results");
    for (std::size_t index = 0; index < buffers.size(); ++index)
        if (isResult(buffers[index]))
            ResultWriter(program, index).readAndPrint();
    if (std::ranges::none_of(buffers, [](const BufferPlan& buffer) { return buffer.expect.has_value(); }))
        return false;

    program.code.paragraph();
    program.code.add(program.dialect.judge);
    for (std::size_t index = 0; index < buffers.size(); ++index)
        if (buffers[index].expect)
            ResultWriter(program, index).match();
    program.code.add(program.dialect.verdict);
    return true;
}

} // namespace kp
