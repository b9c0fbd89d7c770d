#pragma once

#include "jobs/marking/verdict.h"
#include "jobs/trials/trial_runner.h"

namespace kp {

/// Judges answers to one task. Each answer gets processes of its own, so several threads may judge at once.
class Examiner {
public:
    struct Options {
        DeviceEntry device; ///< The trials run on it under Check.
        Timeout timeout;    ///< For each build and each trial.
    };
    /// Told the number of each trial as it begins, from 0.
    using Progress = std::function<void(std::size_t)>;

    /// Runs the solution, if there is one. Refuses a task whose solution fails; a stop is a failure too.
    Examiner(Task task, Options options, const std::stop_token& stop = {});

    /// Blocks. `answer.path` serves only in messages.
    Verdict judge(const SourceText& answer, const std::stop_token& stop = {}, const Progress& progress = {}) const;
    /// For an answer that could not even be read.
    Verdict reject(const Failure& failure) const;
    /// For an answer that a stop came before.
    Verdict unjudged() const;

private:
    /// A trial, with what the solution has shown of it.
    struct Question {
        Trial trial;
        Setup setup;
        Reference reference;
    };

    TrialRunner openRunner(const std::stop_token& stop) const;
    void learnFromSolution(Question& question, TrialRunner& runner) const;
    bool isSharedHeader(const std::string& name) const;

    Task m_task;
    Options m_options;
    Strings m_includeFolders;
    std::vector<Question> m_questions;
};

} // namespace kp
