#include "export/host_program.h"

#include "base/lists.h"
#include "export/host_numbers.h"
#include "setup/constants.h"

#include <numbers>

namespace kp {
namespace {

using Op = Expression::Op;
using Kind = HostExpression::Kind;

HostLibrary helpersOf(const HostDialect& dialect) {
    HostLibrary library(dialect.language);
    for (const std::string_view file : dialect.helpers)
        library.addAll(file);
    return library;
}

void declareConstants(HostProgram& program) {
    const Scope values = scopeOf(program.job.project());
    std::vector<Setting> settings = program.setup.defines;
    append(settings, program.setup.constants);
    settings.push_back({"pi", {"3.141592653589793"}});

    std::vector<Setting> declared;
    for (const Setting& setting : settings) {
        const auto known = values.constants.find(setting.name);
        if ((known == values.constants.end() && &setting != &settings.back()) || findNamed(declared, setting.name))
            continue;
        HostExpression symbol = HostExpression::literal(
            known != values.constants.end() ? known->second : Number::inexact(std::numbers::pi));
        symbol.op = Op::Name;
        // Whoever wrote 2.0 may well make it 2.5.
        if (containsText(setting.value.text, "."))
            symbol.kind = Kind::Real;
        const bool isHidden = contains(fillScope({}).variables, setting.name);
        symbol.name = program.names.claim(setting.name + (isHidden ? "_" : ""));
        program.scope.symbols[setting.name] = symbol;
        declared.push_back(setting);
    }
    for (const Setting& setting : declared) {
        const HostExpression& symbol = program.scope.symbols[setting.name];
        const Scalar scalar = scalarOf(symbol.kind);
        const Number value = symbol.kind == Kind::Real ? Number::inexact(symbol.value.real()) : symbol.value;
        const HostExpression definition = program.translateConstant(setting.value.text, {.value = value}, symbol.kind);
        program.constants.add(
            symbol.name, phrase(program.dialect.constant, {symbol.name, hostScalar(program.dialect.language, scalar),
                                                           codeAs(scalar, definition, program.dialect)}));
    }
}

void nameBuffers(HostProgram& program) {
    for (const BufferPlan& buffer : program.plan.buffers)
        program.buffers.push_back({program.names.claim(buffer.name)});
    for (std::size_t index = 0; index < program.buffers.size(); ++index) {
        const BufferPlan& buffer = program.plan.buffers[index];
        HostBuffer& host = program.buffers[index];
        host.start = program.names.claim(buffer.name + "_start");
        host.wanted = program.names.claim(buffer.name + "_wanted");
        host.result = program.names.claim(buffer.name + "_result");
        const Strings& terms = findNamed(program.setup.buffers, buffer.name)->shape.terms;
        for (const std::uint64_t side : buffer.storage.shape) {
            const HostExpression value = program.translateConstant(terms.empty() ? "" : terms[host.shape.size()],
                                                                   {.value = Number::whole(side)}, Kind::Integer);
            host.count =
                host.shape.empty() ? value : HostExpression::of(Op::Multiply, Kind::Integer, {host.count, value});
            host.shape.push_back(value);
        }
    }
}

std::string sourceOf(HostProgram& program) {
    const HostDialect& dialect = program.dialect;
    CodeText constants(dialect.language, 1);
    for (const std::string& line : program.constants.neededBy(program.code.text()))
        constants.add(line);
    const std::string body = constants.text() + (constants.text().empty() ? "" : "\n") + program.code.text();
    const std::string helpers = join(program.library.neededBy(body), dialect.isPython() ? "\n\n\n" : "\n\n");
    const std::set<std::string> used = namesUsedIn(dialect.language, helpers + body);
    const bool convertsHalves = used.contains("cl_half_to_float") || used.contains("cl_half_from_double");
    return phrase(dialect.file,
                  {std::string(dialect.command), convertsHalves ? "#include <CL/cl_half.h>\n" : "", helpers, body});
}

} // namespace

HostProgram::HostProgram(const RunJob& job, const HostDialect& dialect)
    : job(job), setup(job.project().setup), plan(*job.outcome().plan), dialect(dialect), library(helpersOf(dialect)),
      constants(dialect.language), names(dialect.reserved, library.names()), types(dialect, names, library),
      code(dialect.language, 1) {
    declareConstants(*this);
    nameBuffers(*this);
}

HostExpression HostProgram::translateConstant(const std::string& text, const Expression& planned, Kind kind) const {
    for (const HostExpression& translation : translationsOf(text, planned, scope, kind))
        if (const auto value = hostValueOf(translation, {});
            value &&
            (kind == Kind::Real ? value->real == planned.value.real() : value->whole == planned.value.asWhole()))
            return translation;
    return HostExpression::literal(planned.value);
}

std::string HostProgram::functionFor(const Type& type, std::string_view verb, std::string_view definition,
                                     Strings more) {
    const std::string wish = fmt::format("{}_{}", verb, types.tagOf(type));
    const auto [entry, isNew] = functions.try_emplace(wish + " " + types.nameOf(type));
    if (isNew) {
        entry->second = names.claim(wish);
        more.insert(more.begin(), {entry->second, types.nameOf(type)});
        CodeText text(dialect.language, 0);
        text.say(definition, more);
        library.add(entry->second, std::string(trimmed(text.text())));
    }
    return entry->second;
}

std::string HostProgram::pathIn(const HostExpression& element, const std::string& lane) {
    const Type& type = plan.buffers[element.slot].storage.type;
    const PathStart start = element.isArray ? PathStart::Column : PathStart::Element;
    return type.kind == Type::Kind::Vector ? phrase(types.runsOf(type, start).front().path, {lane})
                                           : types.pathsOf(type, start).at(element.operands[1].value.asCount());
}

void HostProgram::when(const std::string& condition, const std::string& statement) {
    code.open(phrase(dialect.condition, {condition}));
    code.add(statement);
    code.close();
}

void forEachLane(CodeText& code, const HostDialect& dialect, const NumberRun& run,
                 const std::function<void(const std::string&)>& body) {
    if (run.count == 1)
        return body("0");
    code.open(phrase(dialect.loop, {"lane", std::to_string(run.count)}));
    body("lane");
    code.close();
}

Strings sidesOf(const HostBuffer& image, std::size_t count, const HostDialect& dialect) {
    Strings sides = mapped(image.shape, [&](const HostExpression& side) { return codeOf(side, dialect); });
    sides.resize(count, "1");
    return sides;
}

std::string sizesOf(const Strings& sizes, const HostDialect& dialect) {
    return phrase(sizes.empty() ? dialect.noSizes : dialect.sizes,
                  {join(sizes, ", ") + (dialect.isPython() && sizes.size() == 1 ? "," : "")});
}

ExportedProgram exportProgram(const RunJob& job, const HostDialect& dialect, const std::stop_token& stop) {
    HostProgram program(job, dialect);
    program.stop = stop;
    const std::stop_callback onStop(stop, [&] { job.outcome().runner->kill(); });
    writeData(program);
    writeDeviceSetup(program);
    writeSteps(program);
    const bool isJudged = writeResults(program);

    program.code.paragraph();
    for (auto release = program.releases.rbegin(); release != program.releases.rend(); ++release)
        program.code.add(*release);
    if (isJudged)
        program.code.add(phrase(dialect.success, {"as_expected"}));
    else
        program.code.add(dialect.isPython() ? "return 0" : "return EXIT_SUCCESS;");

    std::vector<ExportedFile>& files = program.exported.files;
    files.insert(files.begin(), {std::string(dialect.fileName), sourceOf(program)});
    std::set<Path> paths;
    for (const ExportedFile& file : files)
        if (!paths.insert(file.path).second)
            refuse("The export would have two files named {}. Rename the source or header.", file.path.string());
    return std::move(program.exported);
}

} // namespace kp
