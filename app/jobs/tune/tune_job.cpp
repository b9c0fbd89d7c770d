#include "jobs/tune/tune_job.h"

#include "base/lists.h"

namespace kp {
namespace {

constexpr Seconds trialBudget{0.15};
constexpr Seconds finalBudget{0.4};
constexpr std::size_t finalists = 3;
/// A runner must still hold every program of a round when the timing begins.
constexpr std::size_t largestBatch = 8;

std::string reasonOf(const Outcome& outcome) {
    const auto error = std::ranges::find(outcome.messages, Severity::Error, &Message::severity);
    return error == outcome.messages.end() ? "" : error->text;
}

template <class List, class Work>
void inParallel(List& list, const Work& work) {
    std::vector<std::future<void>> tasks;
    tasks.reserve(list.size());
    for (auto& item : list)
        tasks.push_back(std::async(std::launch::async, [&] { work(item); }));
    for (std::future<void>& task : tasks)
        task.get();
}

bool isReachable(DeviceLink& link, const RunJob::Options& options) {
    try {
        const std::shared_ptr<Peer> runner = link.runner();
        const std::stop_callback onStop(options.stop, [&] { runner->kill(); });
        runner->ask(link.device().address, options.timeout.value_or(Seconds(60)));
        return true;
    } catch (const Failure&) {
        return false;
    }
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

TuneJob::TuneJob(const std::vector<DeviceEntry>& devices, Project project, Options options)
    : m_project(std::move(project)), m_options(std::move(options)) {
    for (const DeviceEntry& device : devices)
        m_sites.emplace_back().lanes.emplace_back(device);
}

Tuning TuneJob::run() {
    try {
        SweepSpace space = chooseSpace();
        if (m_options.budget)
            space.shuffle();
        m_waiting.assign(space.configurations.begin(), space.configurations.end());
        m_tuning.space = std::make_shared<const SweepSpace>(std::move(space));
        report();
        // A host that is lost hands back its configurations, perhaps after the others have finished.
        while (std::ranges::any_of(m_sites, [this](const Site& site) { return hasWorkFor(site); }))
            inParallel(m_sites, [this](Site& site) { sweepOn(site); });
        if (const auto site = std::ranges::find(m_sites, false, &Site::isLost); site != m_sites.end())
            confirmLeaders(*site);
        else
            m_tuning.failure = Status::Crashed;
        if (!m_tuning.best() && !m_options.job.stop.stop_requested())
            m_tuning.messages.push_back(
                {Severity::Error, "No configuration that was tried ran and gave the right results."});
    } catch (const std::exception&) {
        m_tuning.failure = currentFailure().status;
        if (!m_options.job.stop.stop_requested())
            m_tuning.messages.push_back(currentFailure().message);
    }
    m_tuning.elapsed = Seconds(m_stopwatch.milliseconds() / 1000);
    m_tuning.left.reset();
    return m_tuning;
}

SweepSpace TuneJob::chooseSpace() {
    Lane& lane = m_sites.front().lanes.front();
    const DeviceInfo& device = lane.link.device().info;
    if (device.type == DeviceType::Simulator)
        m_tuning.messages.push_back({Severity::Warning, "These times are the simulator's, and are not real."});
    const bool hasSweep = !m_project.setup.sweep.empty();
    const bool hasExpect = !m_project.setup.expect.empty();
    if (hasSweep && hasExpect && !m_project.setup.steps.empty())
        return sweepOf(m_project, m_options.budget.has_value());

    RunJob own(lane.analyser, lane.link, m_project, m_options.job);
    if (own.prepare())
        own.run();
    if (!hasExpect)
        own.attempt(Activity::Kernel, [&] { own.outcome().run ? void(m_verifier.emplace(own.outcome())) : void(); });
    if (own.outcome().status == Status::Ok && !own.outcome().stopped)
        m_tuning.own = own.measure(trialBudget);
    if (!own.outcome().run || own.outcome().stopped || own.outcome().status > Status::Mismatch) {
        append(m_tuning.messages, own.outcome().messages);
        fail(own.outcome().status, "The setup's own configuration must run before others can be tried.");
    }
    m_project = own.project();
    return hasSweep ? sweepOf(m_project, m_options.budget.has_value()) : localSizesFor(own.outcome(), device);
}

void TuneJob::sweepOn(Site& site) {
    const DeviceEntry& device = site.lanes.front().link.device();
    const std::size_t runners = m_options.runners > 0 ? m_options.runners : device.host.runners;
    while (site.lanes.size() < std::min(runners, m_tuning.space->configurations.size()))
        site.lanes.emplace_back(device);
    // Short rounds first give early results, and a time to beat.
    for (std::size_t batch = 1; hasWorkFor(site); batch = std::min(2 * batch, largestBatch))
        playRound(site, m_options.budget ? std::min<std::size_t>(batch, 2) : batch);
}

void TuneJob::playRound(Site& site, std::size_t batch) {
    std::atomic<bool> isFull = false;
    inParallel(site.lanes, [&](Lane& lane) {
        for (std::size_t taken = 0; taken < batch && (taken == 0 || !isFull); ++taken) {
            const std::optional<Configuration> next = takeNext(site);
            if (!next)
                break;
            Candidate candidate = verify(lane, *next);
            if (candidate.job->outcome().status == Status::Ok)
                lane.verified.push_back(std::move(candidate));
            else
                record(site, lane, candidate, std::nullopt);
        }
        isFull = true;
    });
    for (Lane& lane : site.lanes)
        for (Candidate& candidate : std::exchange(lane.verified, {})) {
            std::unique_lock lock(m_mutex);
            const Trial* best = m_tuning.best();
            const auto toBeat = best ? std::optional(best->timing->median()) : std::nullopt;
            lock.unlock();
            std::optional<Timing> timing = time(lane, candidate, trialBudget, toBeat);
            record(site, lane, candidate, std::move(timing));
        }
}

/// The leaders may have been timed minutes or machines apart, so close ones are timed again, side by side.
void TuneJob::confirmLeaders(Site& site) {
    std::vector<const Trial*> leaders = m_tuning.ranking();
    std::erase_if(leaders, [best = m_tuning.best()](const Trial* trial) {
        return !trial->timing || trial->timing->median() > 1.1 * best->timing->median();
    });
    Lane& lane = site.lanes.front();
    for (std::size_t place = 0; leaders.size() > 1 && place < std::min(finalists, leaders.size()); ++place) {
        Trial& trial = m_tuning.trials[leaders[place] - m_tuning.trials.data()];
        if (m_options.job.stop.stop_requested())
            return;
        Candidate candidate = verify(lane, trial.configuration);
        if (const std::optional<Timing> timing = time(lane, candidate, finalBudget, std::nullopt))
            trial.timing = timing;
        else if (const Outcome& outcome = candidate.job->outcome();
                 contains(std::array{Status::Mismatch, Status::Fault}, outcome.status))
            trial = {trial.configuration, outcome.status, "When run again: " + reasonOf(outcome), trial.device};
    }
}

TuneJob::Candidate TuneJob::verify(Lane& lane, const Configuration& configuration) {
    Project project = m_project;
    m_tuning.space->apply(configuration, project.setup);
    auto job = std::make_unique<RunJob>(lane.analyser, lane.link, std::move(project), m_options.job);
    if (job->prepare())
        job->run();
    if (m_verifier && job->outcome().run && job->outcome().status == Status::Ok)
        job->attempt(Activity::Kernel, [&] { m_verifier->verify(job->outcome()); });
    if (job->outcome().runner)
        job->outcome().runner->takePrinted();
    return {configuration, std::move(job)};
}

std::optional<Timing> TuneJob::time(Lane& lane, Candidate& candidate, Seconds budget, std::optional<double> toBeat) {
    if (m_options.job.stop.stop_requested() || candidate.job->outcome().status != Status::Ok)
        return std::nullopt;
    // A later configuration of the round may have taken the runner down.
    if (candidate.job->outcome().runner != lane.link.runner())
        candidate = verify(lane, candidate.configuration);
    RunJob& job = *candidate.job;
    const Outcome& outcome = job.outcome();
    if (!outcome.run ||
        !job.attempt(Activity::Kernel, [&] { outcome.runner->ask(LoadPlan{*outcome.plan}, m_options.job.timeout); }))
        return std::nullopt;
    return job.measure(budget, toBeat);
}

void TuneJob::record(Site& site, Lane& lane, const Candidate& candidate, std::optional<Timing> timing) {
    const Outcome& outcome = candidate.job->outcome();
    const DeviceEntry& device = lane.link.device();
    const bool mayBeTheLink = device.host.isRemote() && !timing && !(outcome.runner && outcome.runner->isAlive());
    const bool isLost = mayBeTheLink && !isReachable(lane.link, m_options.job);
    if (!timing && m_options.job.stop.stop_requested())
        return;
    const std::lock_guard lock(m_mutex);
    if (isLost && !std::exchange(site.isLost, true))
        m_tuning.messages.push_back(
            {Severity::Warning,
             fmt::format("{} can no longer be reached by {}. What it finished is kept, and any other "
                         "host takes over the rest.",
                         device.host.machine, inQuotes(device.host.command))});
    // A link that dropped once looks just like a crash, so the configuration gets a second try.
    if (isLost ||
        (mayBeTheLink && outcome.status == Status::Crashed && !contains(m_retried, candidate.configuration))) {
        m_retried.push_back(candidate.configuration);
        m_waiting.push_front(candidate.configuration);
        return;
    }
    m_tuning.trials.push_back(
        {candidate.configuration, outcome.status, reasonOf(outcome), device.id, std::move(timing)});
    report();
}

bool TuneJob::hasWorkFor(const Site& site) const {
    const std::lock_guard lock(m_mutex);
    // However short the budget, one configuration is tried.
    const bool isLate = m_options.budget && m_stopwatch.milliseconds() > 1000 * m_options.budget->count() &&
                        m_waiting.size() < m_tuning.space->configurations.size();
    return !m_waiting.empty() && !site.isLost && !isLate && !m_options.job.stop.stop_requested();
}

std::optional<Configuration> TuneJob::takeNext(const Site& site) {
    const std::lock_guard lock(m_mutex);
    if (!hasWorkFor(site))
        return std::nullopt;
    Configuration next = std::move(m_waiting.front());
    m_waiting.pop_front();
    return next;
}

void TuneJob::report() {
    m_tuning.elapsed = Seconds(m_stopwatch.milliseconds() / 1000);
    if (const auto done = static_cast<double>(m_tuning.trials.size()); done > 0) {
        m_tuning.left = m_tuning.elapsed * (static_cast<double>(m_tuning.space->configurations.size()) / done - 1);
        if (m_options.budget)
            m_tuning.left = std::clamp(*m_options.budget - m_tuning.elapsed, Seconds(0), *m_tuning.left);
    }
    m_options.progress(m_tuning);
}

} // namespace kp
