#pragma once

#include "runner/checking/probed_run.h"
#include "runner/checking/race_hunt.h"
#include "runner/launching/executor.h"
#include "runner/launching/printf_relay.h"
#include "runner/launching/program_state.h"

namespace kp {

/// Runs the present plan with probes, and answers questions about that run. Nothing records every access: the answers
/// come from running it again with a filter.
class Checker {
public:
    struct Surroundings {
        const Device& device;
        Compiler& compiler;
        Workspace& workspace;
        Executor& executor;
        PrintfRelay& printed;
    };

    explicit Checker(const Surroundings& surroundings) : m_around(surroundings) {}

    /// On the thread of the builds.
    void prepare(const PrepareCheck& request, const Plan& plan);
    /// Any thread may call it.
    CheckProgress progress() const;

    // These need the workspace: the const ones to read, and the others to themselves.

    RunResult run(Run::Check depth);
    /// The buffers are about to hold something else.
    void forget() { m_checked.reset(); }
    CheckReport report() const { return checked().report; }
    Bytes unwritten(const ReadUnwritten& request) const;
    CellHistory history(const WhoTouched& request);
    Footprint footprint(const WorkItem& item);

private:
    /// A check that is under way, or the last.
    struct Checked {
        std::shared_ptr<const ProbedProgram> program;
        Plan plan;
        bool isQuick = false;
        ProbeSettings settings;
        CheckReport report;
        std::map<std::size_t, std::vector<bool>> written; ///< For the buffers that are partly written.
        std::vector<std::size_t> memoryAtEnd;
    };

    const Checked& checked() const;
    std::shared_ptr<const Program> built(const ProbedProgram& program, const ProbeSettings& settings);
    RunResult pass(const Checked& checked, ProbedRun::Options options,
                   const std::function<void(const ProbedRun&)>& begun,
                   const std::function<void(const ProbedRun&)>& ended);
    RunResult detect(Checked& checked);
    void summarise(Checked& checked, const ProbedRun& run) const;
    RunResult replay(const Checked& checked, ProbedRun::Options options,
                     const std::function<void(const ProbedRun&)>& begun = {});
    /// For a question: the buffers end as they were, and are matched again.
    void replayForQuestion(ProbedRun::Options options, const std::function<void(const ProbedRun&)>& begun = {});
    void addNotes(const Checked& checked, RunResult& result) const;

    Surroundings m_around;
    ProgramState m_programState;
    std::optional<Checked> m_checked;

    mutable std::mutex m_mutex; ///< For the rest.
    std::shared_ptr<const ProbedProgram> m_prepared;
    std::list<std::shared_ptr<const Program>> m_builds;
    const ProbedRun* m_underWay = nullptr;
    Findings m_findings;
    RaceHunt m_races;
};

} // namespace kp
