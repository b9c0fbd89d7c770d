#include "jobs/marking/assessment.h"

#include "base/lists.h"
#include "setup/constants.h"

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

void addFlaw(TrialResult& result, Flaw flaw, Status status, Message message) {
    result.flaw = flaw;
    result.status = status;
    result.messages.push_back(std::move(message));
}

} // namespace

TrialResult assess(const TrialRun& run, const Trial& trial, const Reference& reference, const Task& task) {
    const Outcome& outcome = run.outcome;
    TrialResult result{trial, flawOf(outcome.status), outcome.status, outcome.messages};
    result.valuesMatch = outcome.matches && std::ranges::none_of(*outcome.matches, [](const BufferMatch& match) {
                             return match.result.mismatches > 0;
                         });
    if (outcome.status == Status::Ok && outcome.check)
        for (const auto& excess :
             {excessOf(*outcome.check, &LineTraffic::globalLoads, task.maxGlobalLoads, run.project),
              excessOf(*outcome.check, &LineTraffic::globalStores, task.maxGlobalStores, run.project)})
            if (excess)
                addFlaw(result, Flaw::Traffic, Status::Fault, *excess);
    // The sizes are the task's, so an answer that cannot be compared has itself changed a type or left a buffer out.
    for (const Doubt& doubt : run.doubts)
        if (doubt.isIncomparable() && reference.covers(doubt.buffer))
            addFlaw(result, Flaw::Misfit, Status::Invalid,
                    {Severity::Error, fmt::format("The kernel must take {}, with the task's type.", doubt.buffer)});
    if (outcome.status == Status::Mismatch && outcome.check)
        append(result.messages, originsOfWrongValues(outcome));
    // Advice on sizes is for whoever owns the setup.
    if (outcome.status == Status::Timeout)
        std::erase_if(result.messages, [](const Message& message) { return message.severity == Severity::Note; });
    std::ranges::stable_sort(result.messages, std::greater(),
                             [](const Message& message) { return message.severity == Severity::Error; });
    return result;
}

} // namespace kp
