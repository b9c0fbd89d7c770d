#include "cli/options.h"
#include "cli/report.h"
#include "jobs/run/inspect.h"
#include "setup/program_source.h"

namespace kp {
namespace {

Json describe(const Parameter& parameter, std::string& text) {
    const std::string type = parameter.isVoid ? "void" : parameter.type.name;
    Json json{
        {"name", parameter.name}, {"space", nameOf(parameter.space)}, {"type", type}, {"size", parameter.type.size}};
    std::string use;
    if (parameter.takesBuffer()) {
        json["read"] = parameter.isRead;
        json["written"] = parameter.isWritten;
        use = parameter.isRead      ? (parameter.isWritten ? "read and written" : "read")
              : parameter.isWritten ? "written"
                                    : "unused";
    }
    const std::string line = fmt::format("  {:<16} {:<9} {:<12} {:>9}  {}", parameter.name, nameOf(parameter.space),
                                         type, parameter.type.size > 0 ? counted(parameter.type.size, "byte") : "",
                                         parameter.problem.empty() ? use : parameter.problem);
    text += "  " + std::string(trimmed(line)) + "\n";
    if (parameter.type.isRecord())
        for (const Layout layout(parameter.type); const Field& field : layout.columns())
            json["fields"].push_back({{"name", field.name}, {"type", nameOf(field.scalar)}, {"offset", field.offset}});
    return json;
}

} // namespace

int inspectCommand(const CommandOptions& options) {
    AnalyserClient analyser;
    Report report{.fields = {{"file", options.files.at(0)}, {"kernels", Json::array()}}};
    try {
        std::optional<DeviceLink> device;
        if (!options.devices.empty())
            device.emplace(chooseDevices(listDrivers(installedDrivers(true)), options.devices).front(), nullptr);
        const Project project = loadProject(options.files[0], options);
        ProgramSource source = programSourceOf(project);
        const auto analysis =
            analyseProject(analyser, project, source, device ? &*device : nullptr, true, Seconds(options.timeout));
        report.messages = analysis->diagnostics;
        offerDefines(report.messages);
        report.status = hasErrors(report.messages) ? Status::BuildError : Status::Ok;
        for (const Signature& kernel : analysis->kernels) {
            report.text +=
                fmt::format("kernel {}, line {}{}\n", kernel.name, kernel.line,
                            kernel.requiredGroup.empty() ? "" : ", groups of " + describe(kernel.requiredGroup));
            Json parameters = Json::array();
            for (const Parameter& parameter : kernel.parameters)
                parameters.push_back(describe(parameter, report.text));
            report.fields["kernels"].push_back(
                {{"name", kernel.name}, {"line", kernel.line}, {"parameters", parameters}});
        }
        if (analysis->kernels.empty())
            report.text = "No kernels.\n";
    } catch (const std::exception&) {
        report.add(currentFailure());
    }
    report.print(options.json);
    return exitCodeOf(report.status);
}

} // namespace kp
