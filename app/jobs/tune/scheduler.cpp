#include "jobs/tune/scheduler.h"

#include "base/lists.h"

namespace kp {
namespace {

/// A runner must still hold every program of a round when the timing begins.
constexpr std::size_t largestBatch = 8;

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

Message lossOf(const Host& host) {
    return {Severity::Warning, fmt::format("{} can no longer be reached by {}. What it finished is kept, and any other "
                                           "host takes over the rest.",
                                           host.machine, inQuotes(host.command))};
}

} // namespace

Scheduler::Scheduler(SearchOrder order, const SweepVerifier& verifier, Scoreboard& scoreboard, Options options)
    : m_verifier(verifier), m_scoreboard(scoreboard), m_options(std::move(options)), m_order(std::move(order)) {}

void Scheduler::sweep(std::list<SweepHost>& hosts) {
    // A host that is lost hands back its configurations, perhaps after the others have finished.
    while (std::ranges::any_of(hosts, [this](const SweepHost& host) { return hasWorkFor(host); }))
        inParallel(hosts, [this](SweepHost& host) { sweepOn(host); });
}

void Scheduler::sweepOn(SweepHost& host) {
    const DeviceEntry& device = host.runners.front().link().device();
    const std::size_t runners = m_options.runners > 0 ? m_options.runners : device.host.runners;
    while (host.runners.size() < std::min(runners, m_verifier.space()->configurations.size()))
        host.runners.emplace_back(device, m_options.job);
    // Short rounds first give early results, and a time to beat.
    for (std::size_t batch = 1; hasWorkFor(host); batch = std::min(2 * batch, largestBatch))
        playRound(host, m_options.hasBudget ? std::min<std::size_t>(batch, 2) : batch);
}

void Scheduler::playRound(SweepHost& host, std::size_t batch) {
    std::vector<Candidate> verified;
    std::atomic<bool> isFull = false;
    inParallel(host.runners, [&](TrialRunner& runner) {
        for (std::size_t taken = 0; taken < batch && (taken == 0 || !isFull); ++taken) {
            const std::optional<Configuration> next = takeNext(host);
            if (!next)
                break;
            Candidate candidate{&runner, *next, m_verifier.verify(runner, *next)};
            if (candidate.run.outcome.status != Status::Ok) {
                record(host, candidate, std::nullopt);
                continue;
            }
            const std::lock_guard lock(m_mutex);
            verified.push_back(std::move(candidate));
        }
        isFull = true;
    });
    for (Candidate& candidate : verified) {
        std::optional<Timing> timing = time(candidate);
        record(host, candidate, std::move(timing));
        candidate.run = {}; // It may hold a runner that has been replaced.
    }
}

std::optional<Timing> Scheduler::time(Candidate& candidate) const {
    TrialRunner& runner = *candidate.runner;
    if (m_options.job.stop.stop_requested())
        return std::nullopt;
    if (!runner.canTime(candidate.run))
        candidate.run = m_verifier.verify(runner, candidate.configuration);
    return runner.time(candidate.run, evaluationBudget, m_scoreboard.timeToBeat());
}

void Scheduler::record(SweepHost& host, const Candidate& candidate, std::optional<Timing> timing) {
    const Outcome& outcome = candidate.run.outcome;
    DeviceLink& link = candidate.runner->link();
    const bool mayBeTheLink =
        link.device().host.isRemote() && !timing && !(outcome.runner && outcome.runner->isAlive());
    const bool isLost = mayBeTheLink && !isReachable(link, m_options.job);
    if (!timing && m_options.job.stop.stop_requested())
        return;
    const std::lock_guard lock(m_mutex);
    if (isLost && !std::exchange(host.isLost, true))
        m_scoreboard.say({lossOf(link.device().host)});
    // A link that dropped once looks just like a crash, so the configuration gets a second try.
    const bool isFirstCrash = outcome.status == Status::Crashed && !contains(m_retried, candidate.configuration);
    if (isLost || (mayBeTheLink && isFirstCrash)) {
        m_retried.push_back(candidate.configuration);
        m_handedBack.push_back(candidate.configuration);
        --m_begun;
        return;
    }
    m_scoreboard.record(evaluationOf(candidate.configuration, candidate.run, link.device(), std::move(timing)),
                        outcome.messages);
}

bool Scheduler::hasWorkFor(const SweepHost& host) const {
    const std::lock_guard lock(m_mutex);
    // However short the budget, one configuration is tried.
    const bool isLate = m_begun > 0 && m_scoreboard.isOverBudget();
    return (m_order.hasNext() || !m_handedBack.empty()) && !host.isLost && !isLate &&
           !m_options.job.stop.stop_requested();
}

std::optional<Configuration> Scheduler::takeNext(const SweepHost& host) {
    const std::lock_guard lock(m_mutex);
    if (!hasWorkFor(host))
        return std::nullopt;
    ++m_begun;
    if (m_handedBack.empty())
        return m_order.takeNext();
    Configuration next = std::move(m_handedBack.front());
    m_handedBack.pop_front();
    return next;
}

} // namespace kp
