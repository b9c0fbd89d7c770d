#include "base/lists.h"
#include "base/system.h"
#include "cli/options.h"
#include "cli/report.h"
#include "jobs/compare/comparison_file.h"
#include "jobs/tune/tune_job.h"

#include <csignal>

namespace kp {
namespace {

volatile std::sig_atomic_t interrupted = 0;

/// The first Ctrl+C asks for a stop, so that what is done gets printed. A second ends the program.
std::jthread stopOnInterrupt(std::stop_source stop) {
    std::signal(SIGINT, [](int) {
        interrupted = 1;
        std::signal(SIGINT, SIG_DFL);
    });
    return std::jthread([stop = std::move(stop)](const std::stop_token& done) {
        while (!done.stop_requested() && !interrupted)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        stop.request_stop();
    });
}

Json jsonOf(const SweepSpace& space, const Configuration& configuration) {
    const Strings values = space.valuesOf(configuration);
    Json json = Json::object();
    for (std::size_t axis = 0; axis < values.size(); ++axis) {
        const Json number = Json::parse(values[axis], nullptr, false);
        json[space.axes[axis].name] = number.is_number() ? number : Json(values[axis]);
    }
    return json;
}

void addTrials(Report& report, const Tuning& tuning) {
    const SweepSpace& space = *tuning.space;
    std::vector<Trial> inOrder = tuning.trials;
    std::ranges::sort(inOrder, {}, &Trial::configuration);
    for (const Trial& trial : inOrder) {
        Json json{{"values", jsonOf(space, trial.configuration)},
                  {"status", nameOf(trial.status)},
                  {"device", trial.device},
                  {"median_ms", nullptr}};
        json.update(trial.timing ? kp::jsonOf(*trial.timing) : Json{{"reason", trial.reason}});
        report.fields["configurations"].push_back(std::move(json));
    }
    if (const Trial* best = tuning.best())
        report.fields["best"] = jsonOf(space, best->configuration);
    if (tuning.own)
        report.fields["own"] = kp::jsonOf(*tuning.own);
    report.fields["total"] = space.configurations.size();
    report.text = alignedText(trialTable(tuning)) + tuning.summary() + "\n";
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

    const std::stop_source stop;
    const std::jthread listener = stopOnInterrupt(stop);
    TuneJob::Options how{.job = jobOptionsOf(options), .runners = options.jobs};
    how.job.stop = stop.get_token();
    if (options.budget)
        how.budget = Seconds(*options.budget);
    const bool showsProgress = errorsGoToTerminal();
    if (showsProgress)
        how.progress = [](const Tuning& sofar) { fmt::print(stderr, "\r\033[K{:.79}", sofar.summary()); };
    const Tuning tuning = TuneJob(devices, project, how).run();
    if (showsProgress)
        fmt::print(stderr, "\r\033[K");

    report.status = tuning.status();
    append(report.messages, tuning.messages);
    report.fields = {{"file", options.files.front()},
                     {"device", devices.front().label()},
                     {"seconds", tuning.elapsed.count()},
                     {"best", nullptr},
                     {"configurations", Json::array()}};
    if (tuning.space)
        addTrials(report, tuning);
    report.print(options.json);
    return exitCodeOf(report.status);
}

} // namespace kp
