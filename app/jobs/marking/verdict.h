#pragma once

#include "jobs/trials/doubt.h"
#include "setup/lesson.h"

namespace kp {

/// Why a trial failed.
enum class Flaw { None, Unreadable, Unbuilt, Misfit, Bug, WrongValues, Traffic, Crash, Endless };

/// In a word or two, for a table.
std::string_view nameOf(Flaw flaw);

struct TrialResult {
    Trial trial;
    Flaw flaw = Flaw::None;
    Status status = Status::Ok;
    Messages messages;        ///< Errors come first.
    bool valuesMatch = false; ///< They can, in spite of a bug.
};

struct Verdict {
    std::size_t trialCount = 0;
    /// In order. It ends early after a flaw that the other trials would only repeat.
    std::vector<TrialResult> results;
    bool isPartial = false; ///< Check could not follow all of the answer.
    bool stopped = false;   ///< Then it is no verdict, whatever the results so far.
    Doubts doubts;          ///< Buffers whose right values cannot tell a wrong answer in any trial.

    bool passes() const { return passed() == trialCount; }
    std::size_t passed() const;
    const TrialResult* firstFailure() const;
    /// Whether the first failure lies in one trial, and not in the answer as a whole.
    bool blamesTrial() const;
    /// "pass", "pass (partial)", "wrong values" or "not marked".
    std::string name() const;
    /// The notes and warnings of all trials, each once.
    Messages notes() const;
    /// For a learner: which trial failed and in what way, or that none did.
    std::string summary() const;
};

} // namespace kp
