#include "cli/options.h"
#include "cli/outcome_report.h"
#include "jobs/check/check_job.h"

namespace kp {
namespace {

Report checkFile(const std::string& file, AnalyserClient& analyser, DeviceLink& device, const CommandOptions& options) {
    Outcome outcome;
    try {
        CheckJob job(analyser, device, loadProject(file, options), jobOptionsOf(options));
        if (job.prepare())
            job.run(options.quick);
        outcome = job.outcome();
    } catch (const std::exception&) {
        outcome.add(currentFailure());
    }
    Report report = reportOf(outcome, file, device.device().label(), options.json);
    if (!outcome.check)
        return report;
    report.fields["partial"] = outcome.run->isPartial;
    report.fields["check_ms"] = outcome.run->hostMilliseconds;
    report.fields["unchecked"] = Json::array();
    for (const Unchecked& gap : outcome.check->unchecked)
        report.fields["unchecked"].push_back({{"file", gap.where.file}, {"line", gap.where.line}, {"why", gap.why}});
    report.fields["lines"] = Json::array();
    for (const LineTraffic& line : outcome.check->lines)
        report.fields["lines"].push_back({{"file", line.where.file},
                                          {"line", line.where.line},
                                          {"global_loads", line.globalLoads},
                                          {"global_stores", line.globalStores},
                                          {"local_loads", line.localLoads},
                                          {"local_stores", line.localStores}});
    return report;
}

} // namespace

int checkCommand(const CommandOptions& options) {
    AnalyserClient analyser;
    return forEachFileAndDevice(options, [&](const std::string& file, DeviceLink& device) {
        return checkFile(file, analyser, device, options);
    });
}

} // namespace kp
