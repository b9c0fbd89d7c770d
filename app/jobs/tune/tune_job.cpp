#include "jobs/tune/tune_job.h"

#include "jobs/trials/trial_names.h"
#include "jobs/tune/scheduler.h"
#include "setup/program_source.h"

namespace kp {
namespace {

constexpr Seconds finalBudget{0.4};
constexpr std::size_t finalists = 3;

/// The leaders may have been timed minutes or machines apart, so close ones are timed again, side by side.
void confirmLeaders(TrialRunner& runner, const SweepVerifier& verifier, Scoreboard& scoreboard,
                    const std::stop_token& stop) {
    const Tuning tuning = scoreboard.tuning();
    std::vector<const Evaluation*> leaders = tuning.ranking();
    std::erase_if(leaders, [first = tuning.quickest()](const Evaluation* evaluation) {
        return !evaluation->timing || evaluation->timing->median() > 1.1 * first->timing->median();
    });
    leaders.resize(leaders.size() > 1 ? std::min(finalists, leaders.size()) : 0);
    for (const Evaluation* leader : leaders) {
        if (stop.stop_requested())
            return;
        TrialRun run = verifier.verify(runner, leader->configuration);
        const std::optional<Timing> timing = runner.time(run, finalBudget);
        Evaluation again = evaluationOf(leader->configuration, run, runner.link().device(), timing);
        again.device = leader->device;
        if (!timing)
            again.reason.insert(0, "When run again: ");
        if (timing || again.status == Status::Mismatch || again.status == Status::Fault)
            scoreboard.amend(std::move(again));
    }
}

void sweepProject(const std::vector<DeviceEntry>& devices, Project project, const TuneOptions& options,
                  Scoreboard& scoreboard) {
    if (devices.front().info.type == DeviceType::Simulator)
        scoreboard.say({{Severity::Warning, "These times are the simulator's, and are not real."}});
    RunJob::Options job = options.job;
    const Trial given = std::exchange(job.given, {}); // It is checked once, and not for each configuration.
    std::list<SweepHost> hosts;
    for (const DeviceEntry& device : devices)
        hosts.emplace_back().runners.emplace_back(device, job);

    TrialRunner& first = hosts.front().runners.front();
    scoreboard.say(checkGivenValues(given, project, programSourceOf(project), first.analyser(), first.link(),
                                    job.timeout, job.stop));
    const bool hasBudget = options.budget.has_value();
    const SweepVerifier verifier(std::move(project), first, job, hasBudget, scoreboard);
    scoreboard.begin(verifier.space());

    SearchOrder order(*verifier.space(), hasBudget ? SearchOrder::Kind::Shuffled : SearchOrder::Kind::AsListed);
    Scheduler(std::move(order), verifier, scoreboard, {job, hasBudget, options.runners}).sweep(hosts);

    const auto host = std::ranges::find(hosts, false, &SweepHost::isLost);
    if (host != hosts.end())
        confirmLeaders(host->runners.front(), verifier, scoreboard, job.stop);
    if (!scoreboard.timeToBeat())
        fail(host == hosts.end() ? Status::Crashed : Status::Timeout,
             "No configuration that was tried ran and gave the right results.");
}

} // namespace

std::vector<DeviceEntry> twinsOf(const DeviceEntry& device, const std::vector<DeviceEntry>& all) {
    std::vector<DeviceEntry> twins{device};
    for (const DeviceEntry& other : all)
        if (other.info.name == device.info.name && other.platform == device.platform &&
            std::ranges::count(twins, other.host.command, [](auto& twin) { return twin.host.command; }) == 0)
            twins.push_back(other);
    return twins;
}

Tuning tune(const std::vector<DeviceEntry>& devices, Project project, const TuneOptions& options) {
    Scoreboard scoreboard(project.setup, options.budget, options.progress);
    try {
        sweepProject(devices, std::move(project), options, scoreboard);
        return scoreboard.tuning();
    } catch (const std::exception&) {
        Tuning tuning = scoreboard.tuning();
        if (!options.job.stop.stop_requested()) {
            tuning.failure = currentFailure().status;
            tuning.messages.push_back(currentFailure().message);
        }
        return tuning;
    }
}

} // namespace kp
