#pragma once

#include "runner/launching/launcher.h"
#include "runner/launching/step_timer.h"

namespace kp {

/// Walks through a plan's steps. It keeps its place between runs, so a run can pause and a later one go on.
class Executor {
public:
    Executor(const Device& device, Workspace& workspace) : m_device(device), m_workspace(workspace) {}

    RunResult run(const Program& program, const Run& request, RunObserver* observer = nullptr);

private:
    /// A step that has begun and not ended.
    struct Level {
        const StepPlan* step;
        std::uint64_t repeat;
        std::uint64_t pass = 0;
        std::size_t nextChild = 0;
        bool isDone = false; ///< Its until condition holds.
    };

    void rewind();
    /// Takes the plan's steps in place of ours, and stays at the same place in them. False if they are arranged
    /// otherwise.
    bool keepPlace();
    bool hasEnded(const Level& level, const Run& request) const;
    bool isBetweenOuterPasses() const;
    void advance(const Run& request, std::map<StepId, Launcher>& launchers, StepTimer& timer, RunResult& result);
    void enter(const StepPlan& step);
    std::uint64_t repeatOf(const StepPlan& step) const;
    void endPass(RunResult& result);
    Bindings bindings() const;
    std::string position() const;

    const Device& m_device;
    Workspace& m_workspace;
    RunObserver* m_observer = nullptr; ///< Of the run under way.
    StepPlan m_root;
    std::vector<Level> m_levels;    ///< The root comes first.
    std::vector<Number> m_counters; ///< One for each level but the root.
    bool m_fromInit = false;
    bool m_hasLaunched = false; ///< In the run under way.
    std::string m_programKey;
};

} // namespace kp
