#include "base/lists.h"
#include "cli/options.h"
#include "cli/report.h"
#include "export/export_job.h"

namespace kp {
namespace {

void exportFile(const CommandOptions& options, Report& report) {
    const auto& dialects = hostDialects();
    const auto* dialect = std::ranges::find(dialects, options.language, &HostDialect::id);
    if (dialect == dialects.end())
        refuse("--to takes c, cpp or python, not {}.", inQuotes(options.language));
    if (options.folder.empty())
        refuse("--out takes a folder.");
    AnalyserClient analyser;
    Project project = loadProject(options.files.at(0), options);
    std::list<DeviceLink> devices = openDevices(options);
    RunJob::Options jobOptions = jobOptionsOf(options);
    jobOptions.withUsage = true;
    RunJob job(analyser, devices.front(), std::move(project), jobOptions);

    const bool isReady = job.prepare();
    report.status = job.outcome().status;
    report.messages = job.outcome().messages;
    if (!isReady)
        return;
    const ExportedProgram program = exportProgram(job, *dialect);
    if (const Strings inTheWay = filesInTheWay(program, options.folder); !inTheWay.empty() && !options.force)
        refuse("{} already holds {}. Add --force to replace {}.", options.folder, join(inTheWay, ", "),
               inTheWay.size() == 1 ? "it" : "them");
    saveExport(program, options.folder);

    append(report.messages, program.notes);
    const Strings names = mapped(program.files, [](const ExportedFile& file) { return file.path.string(); });
    report.fields["files"] = names;
    report.text =
        fmt::format("Wrote {} to {}. In that folder:\n    {}\n", join(names, ", "), options.folder, dialect->command);
}

} // namespace

int exportCommand(const CommandOptions& options) {
    Report report{.fields = {{"file", options.files.at(0)}, {"files", Json::array()}}};
    try {
        exportFile(options, report);
    } catch (const std::exception&) {
        report.add(currentFailure());
    }
    report.print(options.json);
    return exitCodeOf(report.status);
}

} // namespace kp
