#include "cli/options.h"
#include "cli/outcome_report.h"
#include "jobs/check/check_job.h"

namespace kp {
namespace {

Report checkFile(const std::string& file, AnalyserClient& analyser, const CommandOptions& options) {
    Outcome outcome;
    try {
        outcome = CheckJob(analyser, loadProject(file, options), jobOptionsOf(options), options.quick).run();
    } catch (const std::exception&) {
        outcome.add(currentFailure());
    }
    Report report = reportOf(outcome, file, outcome.runner ? "Oclgrind" : "", options.json);
    if (!outcome.check)
        return report;
    report.fields["partial"] = outcome.run->isPartial;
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
    Status worst = Status::Ok;
    for (const std::string& file : options.files) {
        const Report report = checkFile(file, analyser, options);
        report.print(options.json);
        worst = std::max(worst, report.status);
    }
    return exitCodeOf(worst);
}

} // namespace kp
