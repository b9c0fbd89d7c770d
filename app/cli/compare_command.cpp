#include "base/lists.h"
#include "cli/options.h"
#include "cli/report.h"
#include "jobs/compare/comparison_file.h"
#include "jobs/compare/comparison_tables.h"
#include "jobs/run/inspect.h"
#include "setup/program_source.h"
#include "setup/protected_files.h"

namespace kp {
namespace {

void checkComparisonSaves(AnalyserClient& analyser, const Project& project, const CommandOptions& options) {
    ProgramSource source = programSourceOf(project);
    // Only the preprocessor can name a header that is included through a macro.
    analyseProject(analyser, project, source, nullptr, false, Seconds(options.timeout));
    ProtectedFiles files(project, source);
    files.add(options.baseline, "the baseline");
    for (const std::string& path : options.saves) {
        files.claimForSaving(path);
        requireComparisonFormat(path);
    }
}

} // namespace

int compareCommand(const CommandOptions& options) {
    AnalyserClient analyser;
    const Project project = loadProject(options.files.front(), options);
    if (!options.saves.empty())
        checkComparisonSaves(analyser, project, options);
    CompareOptions how{.job = jobOptionsOf(options), .withPeaks = options.peaks};
    if (options.budget)
        how.budget = Seconds(*options.budget);
    if (!options.baseline.empty())
        how.baseline = loadBaseline(options.baseline);

    Report report;
    const std::vector<DeviceEntry> devices = chooseDevices(catalogueFor(options, &report.messages),
                                                           options.devices.empty() ? Strings{"all"} : options.devices);
    const Comparison comparison = compare(analyser, devices, project, how);
    report.status = comparison.status();
    append(report.messages, comparison.messages());
    report.fields = {{"file", options.files.front()}};
    report.fields.update(jsonOf(comparison));
    report.fields.erase("status");
    if (comparison.devices.empty()) { // The baseline was refused, and may be the very file to be saved.
        report.print(options.json);
        return exitCodeOf(report.status);
    }
    report.text = alignedText(summaryTable(comparison));
    if (options.properties)
        report.text += "\n" + alignedText(propertyTable(devices));
    try {
        for (const std::string& path : options.saves)
            saveComparison(path, comparison);
    } catch (const Failure& failure) {
        report.add(failure);
    }
    report.print(options.json);
    return exitCodeOf(report.status);
}

} // namespace kp
