#include "base/lists.h"
#include "cli/interrupt.h"
#include "cli/options.h"
#include "cli/report.h"
#include "jobs/marking/marking.h"
#include "setup/program_source.h"
#include "setup/protected_files.h"

namespace kp {
namespace {

/// A confined one, unless the user names hosts: their commands then decide.
DeviceEntry deviceFor(const CommandOptions& options) {
    const Catalogue catalogue =
        options.hosts.empty() ? listConfined(!options.devices.empty()) : listHosts(options, !options.devices.empty());
    const std::vector<DeviceEntry> devices = chooseDevices(catalogue, options.devices);
    if (devices.size() > 1)
        refuse("Marking takes one device, and --device names {}.", devices.size());
    return devices.front();
}

Report reportOf(const Mark& mark) {
    const Verdict& verdict = mark.verdict;
    const TrialResult* failure = verdict.firstFailure();
    Report report{failure ? failure->status : Status::Ok, failure ? failure->messages : verdict.notes()};
    if (verdict.stopped)
        report = {Status::Timeout};
    append(report.messages, mapped(verdict.doubts, std::mem_fn(&Doubt::message)));
    Json trials = Json::array();
    for (const TrialResult& result : verdict.results) {
        Json values = Json::object();
        for (const Setting& setting : result.trial.values)
            values[setting.name] = setting.value.text;
        trials.push_back({{"values", values}, {"verdict", nameOf(result.flaw)}});
    }
    report.fields = {{"file", mark.name},
                     {"verdict", verdict.stopped ? verdict.name() : nameOf(failure ? failure->flaw : Flaw::None)},
                     {"summary", verdict.summary()},
                     {"partial", verdict.isPartial},
                     {"unverified", buffersOf(verdict.doubts)},
                     {"passed", verdict.passed()},
                     {"total", verdict.trialCount},
                     {"trials", trials}};
    return report;
}

std::string totalOf(const std::vector<Mark>& marks) {
    const auto passed = std::ranges::count_if(marks, [](const Mark& mark) { return mark.verdict.passes(); });
    const auto unmarked = std::ranges::count_if(marks, [](const Mark& mark) { return mark.verdict.stopped; });
    std::string text = fmt::format("{} of {} passed.", passed, std::ssize(marks) - unmarked);
    if (unmarked > 0)
        text += fmt::format(" Stopped, with {} not marked.", counted(unmarked, "answer"));
    return text;
}

} // namespace

int markCommand(const CommandOptions& options) {
    Task task = loadTask(options.files.front());
    task.project.allowsAnyOption = options.allowAnyOption;
    addIncludeFolders(task.project.setup, options);
    Report overall;
    std::vector<Mark> marks = findAnswers(options.answers, overall.messages);
    std::list<OutputFile> sheets; // Opened first, as marking a class takes a while.
    ProtectedFiles files(task.project, programSourceOf(task.project));
    for (const Mark& mark : marks)
        files.add(mark.file, "an answer");
    for (const std::string& path : options.saves) {
        if (!lowerCase(path).ends_with(".csv"))
            refuse("--save takes a .csv file, not {}.", inQuotes(path));
        files.claimForSaving(path);
        sheets.emplace_back(path);
    }
    const StopOnInterrupt stop;
    markAll(Examiner(std::move(task), {deviceFor(options), Seconds(options.timeout)}, stop.token()), marks,
            stop.token());

    for (const Mark& mark : marks) {
        const Report report = reportOf(mark);
        overall.status = std::max(overall.status, report.status);
        if (options.json)
            report.print(true);
    }
    const TextTable table = markTable(marks);
    if (!options.json) {
        append(overall.messages, notesOn(marks));
        overall.text = fmt::format("{}\n{}\n", alignedText(table), totalOf(marks));
    }
    overall.print(false);
    if (std::ranges::all_of(marks, [](const Mark& mark) { return mark.verdict.stopped; }))
        sheets.clear(); // There is nothing to replace an earlier table with.
    for (OutputFile& sheet : sheets) {
        // Without the mark, spreadsheets misread names with accents.
        sheet.write(std::string(byteOrderMark) + csvText(table));
        sheet.commit();
    }
    return exitCodeOf(overall.status);
}

} // namespace kp
