#include "jobs/marking/examiner.h"

#include "base/lists.h"
#include "jobs/check/check_job.h"
#include "jobs/marking/sealed_source.h"
#include "setup/constants.h"
#include "setup/planning/planner.h"
#include "setup/program_source.h"
#include "workers/remote_elements.h"

namespace kp {
namespace {

Flaw flawOf(Status status) {
    switch (status) {
    case Status::Ok: return Flaw::None;
    case Status::Mismatch: return Flaw::WrongValues;
    case Status::Fault: return Flaw::Bug;
    case Status::BuildError: return Flaw::Unbuilt;
    case Status::Crashed: return Flaw::Crash;
    case Status::Timeout: return Flaw::Endless;
    case Status::Invalid:
    case Status::Unsupported: break;
    }
    return Flaw::Misfit;
}

/// Points at the line that makes the most such accesses.
std::optional<Message> excessOf(const CheckReport& report, std::uint64_t LineTraffic::*count, const Term& limit,
                                const Project& project) {
    if (!limit.given())
        return std::nullopt;
    const double allowed = evaluate(limit.text, scopeOf(project)).real();
    std::uint64_t total = 0;
    for (const LineTraffic& line : report.lines)
        total += line.*count;
    if (total == 0 || static_cast<double>(total) <= allowed)
        return std::nullopt;
    const LineTraffic& busiest = *std::ranges::max_element(report.lines, {}, count);
    return Message{Severity::Error,
                   fmt::format("Global memory is {} {}, and {:.0f} would do. This line accounts for {}.",
                               count == &LineTraffic::globalLoads ? "read" : "written", counted(total, "time"), allowed,
                               busiest.*count),
                   busiest.where};
}

/// A wrong value has no line of its own, so this finds the one that stored it last.
Messages originsOfWrongValues(const Outcome& outcome) {
    Messages origins;
    for (const BufferMatch& match : outcome.matches.value_or(std::vector<BufferMatch>())) {
        if (!match.result.first)
            continue;
        const Mismatch& first = *match.result.first;
        const BufferPlan& buffer = outcome.plan->buffers.at(match.buffer);
        const CellHistory history = outcome.runner->ask(WhoTouched{match.buffer, first.element});
        const auto store = std::find_if(history.touches.rbegin(), history.touches.rend(),
                                        [](const Touch& touch) { return touch.access != Access::Read; });
        if (store != history.touches.rend())
            origins.push_back({Severity::Note,
                               fmt::format("Work-item {} writes {}[{}] here.", describeId(store->item.id), buffer.name,
                                           first.element),
                               store->where});
    }
    return origins;
}

} // namespace

/// The trials of one source, with the processes that serve them.
class Examiner::Sitting {
public:
    Sitting(const Examiner& examiner, const std::stop_token& stop)
        : m_task(examiner.m_task), m_options{.withUsage = true, .timeout = examiner.m_options.timeout, .stop = stop} {
        if (examiner.m_options.device)
            m_device.emplace(*examiner.m_options.device, nullptr);
    }

    Outcome run(const Project& project) {
        const std::stop_callback onStop(m_options.stop, [this] { m_analyser.interrupt(); });
        if (!m_device)
            return CheckJob(m_analyser, project, m_options).run();
        RunJob job(m_analyser, *m_device, project, m_options);
        if (job.prepare())
            job.run();
        return job.outcome();
    }

    TrialResult assess(const Outcome& outcome, const Project& project, const LessonTrial& trial) const {
        TrialResult result{trial, flawOf(outcome.status), outcome.status, outcome.messages};
        result.valuesMatch = outcome.matches && std::ranges::none_of(*outcome.matches, [](const BufferMatch& match) {
                                 return match.result.mismatches > 0;
                             });
        if (outcome.status == Status::Ok && outcome.check)
            for (const auto& excess :
                 {excessOf(*outcome.check, &LineTraffic::globalLoads, m_task.maxGlobalLoads, project),
                  excessOf(*outcome.check, &LineTraffic::globalStores, m_task.maxGlobalStores, project)})
                if (excess) {
                    result.flaw = Flaw::Traffic;
                    result.status = Status::Fault;
                    result.messages.push_back(*excess);
                }
        if (outcome.status == Status::Mismatch && outcome.check)
            append(result.messages, originsOfWrongValues(outcome));
        // Advice on sizes is for whoever owns the setup.
        if (outcome.status == Status::Timeout)
            std::erase_if(result.messages, [](const Message& message) { return message.severity == Severity::Note; });
        std::ranges::stable_sort(result.messages, std::greater(),
                                 [](const Message& message) { return message.severity == Severity::Error; });
        return result;
    }

private:
    const Task& m_task;
    RunJob::Options m_options;
    AnalyserClient m_analyser;
    std::optional<DeviceLink> m_device;
};

Examiner::Examiner(Task task, Options options, const std::stop_token& stop)
    : m_task(std::move(task)), m_options(std::move(options)) {
    if (!m_options.device)
        requireSimulator();
    // What is wrong with the options or the constants fails here, and does not count against every answer.
    m_includeFolders = programSourceOf(m_task.project).includeFolders;
    const bool solves = !m_task.project.text.empty() || needsSolution(m_task.project.setup);
    Sitting sitting(*this, stop);
    for (const LessonTrial& trial : m_task.trials) {
        Project project = m_task.project;
        trial.applyTo(project.setup);
        scopeOf(project);
        if (solves) {
            const Outcome outcome = sitting.run(project);
            if (stop.stop_requested())
                refuse("Stopped.");
            if (const TrialResult result = sitting.assess(outcome, project, trial); result.flaw != Flaw::None)
                throw Failure(Status::Invalid,
                              fmt::format("The task's own solution fails{}. {}",
                                          trial.values.empty() ? "" : " with " + trial.label(),
                                          result.messages.at(0).text),
                              result.messages.at(0).where);
            learnFrom(outcome, project.setup);
        }
        m_setups.push_back(std::move(project.setup));
    }
}

void Examiner::learnFrom(const Outcome& solved, Setup& setup) {
    const Plan& plan = *solved.plan;
    const auto resultOf = [&](const std::string& name) {
        const Path file = m_solved.path() / fmt::format("{}.bin", m_solvedFiles++);
        saveDataFile(file, RemoteElements(solved.runner, plan, indexOfBuffer(plan.buffers, name), Role::Present));
        return Data{.kind = Data::Kind::File, .text = file, .file = {.raw = true}};
    };
    const bool expectsNothing = setup.expect.empty();
    for (Expected& expected : setup.expect)
        if (expected.data.kind == Data::Kind::Buffer)
            expected.data = resultOf(expected.data.text);
    for (const BufferPlan& planned : plan.buffers) {
        if (expectsNothing && planned.isWritten)
            setup.expect.push_back({planned.name, resultOf(planned.name)});
        // An answer's parameters would otherwise choose the type, and with it the data and the tolerance.
        if (const std::string& type = planned.storage.type.name; builtinType(type) && !planned.storage.format)
            findNamed(setup.buffers, planned.name)->type.text = type;
    }
    if (setup.expect.empty())
        refuse("The setup expects nothing and its own source writes no buffer, so every answer would pass.");
}

bool Examiner::isSharedHeader(const std::string& name) const {
    const auto isPlain = [](char c) { return isWordCharacter(c) || c == '-' || c == '.'; };
    if (!name.ends_with(".h") || !std::ranges::all_of(name, isPlain))
        return false;
    return std::ranges::any_of(m_includeFolders,
                               [&](const std::string& folder) { return isFile(Path(folder) / name); });
}

Verdict Examiner::judge(const SourceText& answer, const std::stop_token& stop, const Progress& progress) const {
    const SealedSource sealed(answer.text, [this](const std::string& name) { return isSharedHeader(name); });
    // It takes the solution's place, so neither its own name nor what lies beside it matters.
    Project project = m_task.project;
    project.text = sealed.text();
    const auto relocate = [&](Location& where) {
        where = where.file == project.sourcePath ? Location{answer.path, where.line, where.column} : Location();
    };

    Verdict verdict{.trialCount = m_setups.size(), .isPartial = m_options.device.has_value()};
    Sitting sitting(*this, stop);
    for (std::size_t index = 0; index < m_setups.size(); ++index) {
        if (progress)
            progress(index);
        project.setup = m_setups[index];
        const Outcome outcome = sitting.run(project);
        verdict.stopped = stop.stop_requested();
        if (verdict.stopped)
            break;
        TrialResult& result = verdict.results.emplace_back(sitting.assess(outcome, project, m_task.trials[index]));
        for (Message& message : result.messages) {
            message = {message.severity, message.text, message.where, {}, message.related};
            relocate(message.where);
            relocate(message.related);
            sealed.explain(message);
        }
        if (result.status > Status::Fault)
            break;
    }
    return verdict;
}

Verdict Examiner::reject(const Failure& failure) const {
    return {m_setups.size(),
            {{m_task.trials.front(), Flaw::Unreadable, failure.status, {failure.message}}},
            m_options.device.has_value()};
}

} // namespace kp
