#include "runner/executor.h"

#include "base/stopwatch.h"
#include "runner/fenced_memory.h"

namespace kp {
namespace {

/// As within(), but it builds the subject only on failure: it wraps every launch.
template <class Work>
void inStep(const StepPlan& step, Work&& work) {
    try {
        work();
    } catch (const Failure&) {
        within(subjectOf(step), step.where, [] { throw; });
    }
}

} // namespace

RunResult Executor::run(const Program& program, const Run& request, RunObserver* observer) {
    m_observer = observer;
    const Plan& plan = m_workspace.plan();
    const bool fresh = request.from == Run::From::Init;
    if (fresh || m_levels.empty() || m_root.steps != plan.steps) {
        rewind();
        m_fromInit = fresh;
    } else {
        m_fromInit &= m_programKey == request.program && m_workspace.startsAreCurrent();
    }
    m_programKey = request.program;

    RunResult result{.fromInit = m_fromInit};
    std::map<int, Launcher> launchers;
    StepTimer timer;
    try {
        forEachStep(m_root.steps, [&](const StepPlan& step) {
            if (step.launch)
                inStep(step,
                       [&] { callingDriver([&] { launchers.try_emplace(step.id, m_device, program, step, plan); }); });
        });
        m_workspace.prepare(request.from);
        FencedMemory::watchForTrespass();
        const Stopwatch stopwatch;
        advance(request, launchers, timer, result);
        m_device.queue.finish();
        result.hostMilliseconds = stopwatch.milliseconds();
    } catch (const std::exception&) {
        m_levels.clear();
        clFinish(m_device.queue());
        throw;
    }
    result.isWholeRun = fresh && !result.nextStep;
    result.steps = timer.times();
    m_workspace.checkGuards(result);
    return result;
}

void Executor::rewind() {
    m_root.id = -1;
    m_root.steps = m_workspace.plan().steps;
    m_levels = {{&m_root, 1}};
    m_counters.clear();
}

void Executor::advance(const Run& request, std::map<int, Launcher>& launchers, StepTimer& timer, RunResult& result) {
    // It pauses only just before a launch, when the swaps and tests that follow the last one are done.
    bool pausing = false;
    while (!m_levels.empty()) {
        Level& level = m_levels.back();
        const StepPlan& step = *level.step;
        if (level.pass == level.repeat) {
            pausing |= request.until == Run::Until::Step && request.step == step.id;
            m_levels.pop_back();
            m_counters.resize(std::max<std::size_t>(m_levels.size(), 1) - 1);
        } else if (level.nextChild < step.steps.size()) {
            enter(step.steps[level.nextChild++]);
        } else if (step.launch && pausing) {
            result.nextStep = step.id;
            result.position = position();
            return;
        } else {
            inStep(step, [&] {
                if (step.launch)
                    launchers.at(step.id).launch(m_workspace, {m_counters}, timer.nextEvent(step.id), m_observer);
                endPass(result);
            });
            pausing |= step.launch && request.until == Run::Until::NextLaunch;
        }
    }
}

void Executor::enter(const StepPlan& step) {
    inStep(step, [&] {
        m_levels.push_back(
            {&step, within("repeat", {}, [&] { return evaluate(step.repeat, {m_counters}).asCount(); })});
    });
    m_counters.emplace_back();
}

void Executor::endPass(RunResult& result) {
    Level& level = m_levels.back();
    const StepPlan& step = *level.step;
    if (!step.swap.empty()) {
        m_workspace.swap(step.swap[0], step.swap[1]);
        if (m_observer)
            m_observer->afterSwap(step.swap[0], step.swap[1]);
    }
    const bool done = step.until && within("until", {}, [&] { return evaluate(*step.until, bindings()).isTrue(); });
    level.nextChild = 0;
    ++level.pass;
    if (&step != &m_root)
        m_counters.back() = Number::whole(level.pass);
    if (done) {
        level.repeat = level.pass;
    } else if (step.until && level.pass == level.repeat) {
        result.faults.push_back(
            {Severity::Error,
             fmt::format("{}: It reached its limit, repeat = {}, and the until condition still does not hold.",
                         subjectOf(step), level.repeat),
             step.where});
        m_levels.clear();
    }
}

Bindings Executor::bindings() const {
    return {m_counters, [this](std::size_t buffer, const Number& index, const std::optional<Number>& lane) {
                return m_workspace.elements(buffer, Role::Present)
                    ->at(m_workspace.plan().buffers[buffer].name, index, lane.value_or(Number()));
            }};
}

std::string Executor::position() const {
    Strings passes;
    for (const Level& level : m_levels)
        if (level.repeat > 1)
            passes.push_back(fmt::format("pass {} of {}", level.pass + 1, level.repeat));
    return join(passes, ", ");
}

} // namespace kp
