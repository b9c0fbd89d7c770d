#include "base/lists.h"
#include "base/system.h"
#include "cli/interrupt.h"
#include "cli/options.h"
#include "cli/report.h"
#include "jobs/compare/comparison_file.h"
#include "jobs/tune/tune_job.h"

namespace kp {
namespace {

Json jsonOf(const SweepSpace& space, const Configuration& configuration) {
    const Strings values = space.valuesOf(configuration);
    Json json = Json::object();
    for (std::size_t axis = 0; axis < values.size(); ++axis) {
        const Json number = Json::parse(values[axis], nullptr, false);
        json[space.axes[axis].name] = number.is_number() ? number : Json(values[axis]);
    }
    return json;
}

Json jsonOf(const Tuning& tuning, const Evaluation& evaluation) {
    Json json{{"values", jsonOf(*tuning.space, evaluation.configuration)},
              {"status", nameOf(evaluation.status)},
              {"verified", evaluation.timing && tuning.doubts.empty()},
              {"device", evaluation.device},
              {"median_ms", nullptr}};
    json.update(evaluation.timing ? kp::jsonOf(*evaluation.timing) : Json{{"reason", evaluation.reason}});
    return json;
}

void addEvaluations(Report& report, const Tuning& tuning) {
    const SweepSpace& space = *tuning.space;
    std::vector<Evaluation> inOrder = tuning.evaluations;
    std::ranges::sort(inOrder, {}, &Evaluation::configuration);
    for (const Evaluation& evaluation : inOrder)
        report.fields["configurations"].push_back(jsonOf(tuning, evaluation));
    if (const Evaluation* best = tuning.best())
        report.fields["best"] = jsonOf(space, best->configuration);
    if (const Evaluation* quickest = tuning.quickest())
        report.fields["quickest"] = jsonOf(space, quickest->configuration);
    if (tuning.own)
        report.fields["own"] = kp::jsonOf(*tuning.own);
    report.fields["total"] = space.configurations.size();
    report.text = alignedText(evaluationTable(tuning)) + tuning.summary() + "\n";
}

} // namespace

int tuneCommand(const CommandOptions& options) {
    const Project project = loadProject(options.files.front(), options);
    Report report;
    Catalogue catalogue = catalogueFor(options, &report.messages);
    const std::vector<DeviceEntry> chosen = chooseDevices(catalogue, options.devices);
    const std::vector<DeviceEntry> devices =
        twinsOf(chosen.front(), options.devices.empty() ? devicesOf(catalogue) : chosen);
    if (devices.size() < chosen.size())
        report.messages.push_back(
            {Severity::Note, "A sweep is for one make of device, so it uses " + devices.front().label() + "."});
    catalogue.clear();

    const StopOnInterrupt stop;
    TuneOptions how{.job = jobOptionsOf(options), .runners = options.jobs};
    how.job.stop = stop.token();
    if (options.budget)
        how.budget = Seconds(*options.budget);
    const bool showsProgress = errorsGoToTerminal();
    if (showsProgress)
        how.progress = [](const Tuning& sofar) { fmt::print(stderr, "\r\033[K{:.79}", sofar.summary()); };
    const Tuning tuning = tune(devices, project, how);
    if (showsProgress)
        fmt::print(stderr, "\r\033[K");

    report.status = tuning.status();
    append(report.messages, tuning.messages);
    report.fields = {{"file", options.files.front()},
                     {"device", devices.front().label()},
                     {"seconds", tuning.elapsed.count()},
                     {"best", nullptr},
                     {"quickest", nullptr},
                     {"verified", tuning.standing() == Tuning::Standing::Verified},
                     {"unverified", buffersOf(tuning.doubts)},
                     {"configurations", Json::array()}};
    if (tuning.space)
        addEvaluations(report, tuning);
    report.print(options.json);
    return exitCodeOf(report.status);
}

} // namespace kp
