#include "jobs/marking/verdict.h"

#include "jobs/trials/shared_notes.h"

#include <array>

namespace kp {
namespace {

std::string_view describe(const TrialResult& result) {
    switch (result.flaw) {
    case Flaw::None: break;
    case Flaw::Unreadable: return "The answer cannot be read.";
    case Flaw::Unbuilt: return "The kernel does not build.";
    case Flaw::Misfit: return "The kernel cannot be launched. Keep the name and the parameters that the task gives.";
    case Flaw::Bug:
        return result.valuesMatch ? "the values came out right, but only by luck. The kernel has a bug."
                                  : "the kernel has a bug.";
    case Flaw::WrongValues: return "some values are wrong.";
    case Flaw::Traffic: return "the values are right, but the kernel uses global memory too often.";
    case Flaw::Crash: return "the kernel crashed.";
    case Flaw::Endless: return "the kernel did not end.";
    }
    return {};
}

} // namespace

std::string_view nameOf(Flaw flaw) {
    constexpr std::array names{"pass",         "unreadable", "build error", "cannot launch", "bug",
                               "wrong values", "over limit", "crash",       "timeout"};
    return names.at(static_cast<std::size_t>(flaw));
}

std::size_t Verdict::passed() const {
    return std::ranges::count(results, Flaw::None, &TrialResult::flaw);
}

const TrialResult* Verdict::firstFailure() const {
    const auto found = std::ranges::find_if(results, [](auto& result) { return result.flaw != Flaw::None; });
    return found == results.end() ? nullptr : &*found;
}

bool Verdict::blamesTrial() const {
    return firstFailure() && firstFailure()->flaw >= Flaw::Bug;
}

std::string Verdict::name() const {
    if (stopped)
        return "not marked";
    if (const TrialResult* failure = firstFailure())
        return std::string(nameOf(failure->flaw));
    const std::string pass(nameOf(Flaw::None));
    if (!doubts.empty())
        return pass + " (unverified)";
    return isPartial ? pass + " (partial)" : pass;
}

Messages Verdict::notes() const {
    SharedNotes notes;
    for (const TrialResult& result : results)
        notes.add(result.messages, result.trial.label());
    return notes.messages();
}

std::string Verdict::summary() const {
    if (stopped)
        return "Stopped.";
    const TrialResult* failure = firstFailure();
    if (failure && !blamesTrial())
        return std::string(describe(*failure));
    if (failure) {
        const std::string values = failure->trial.label();
        return fmt::format("Trial {} of {}{} fails: {}", failure - results.data() + 1, trialCount,
                           values.empty() ? "" : " (" + values + ")", describe(*failure));
    }
    const std::string trials = trialCount == 1 ? "the trial" : fmt::format("all {} trials", trialCount);
    const std::string caveat = doubts.empty() ? "" : " But " + kp::describe(doubts) + ".";
    if (isPartial)
        return fmt::format("The values are right in {}. This verdict is partial: Check could not follow all of the "
                           "code, so bugs may go unseen.{}",
                           trials, caveat);
    return fmt::format("Passed {}, and Check found no bugs.{}", trials, caveat);
}

} // namespace kp
