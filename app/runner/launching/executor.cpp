#include "runner/launching/executor.h"

#include "base/stopwatch.h"
#include "runner/memory/effects.h"
#include "runner/memory/fenced_memory.h"

namespace kp {
namespace {

constexpr StepId rootId{~0U};

/// As within(), but it builds the subject only on failure: it wraps every launch.
template <class Work>
void inStep(const StepPlan& step, Work&& work) {
    try {
        work();
    } catch (const Failure&) {
        within(subjectOf(step), step.where, [] { throw; });
    }
}

bool areArrangedAlike(const std::vector<StepPlan>& a, const std::vector<StepPlan>& b) {
    return std::ranges::equal(a, b, [](const StepPlan& x, const StepPlan& y) {
        return x.id == y.id && x.body.index() == y.body.index() && areArrangedAlike(x.steps(), y.steps());
    });
}

} // namespace

RunResult Executor::run(const Program& program, const Run& request, RunObserver* observer) {
    m_observer = observer;
    const Plan& plan = m_workspace.plan();
    const bool fresh = request.from == Run::From::Init;
    // First, so that a launch which the device refuses does not cost a paused run its place.
    std::map<StepId, Launcher> launchers;
    forEachStep(plan.steps, [&](const StepPlan& step) {
        if (step.launch())
            inStep(step,
                   [&] { callingDriver([&] { launchers.try_emplace(step.id, m_device, program, step, plan); }); });
    });

    RunResult result;
    StepTimer timer;
    try {
        const bool isUnchanged = m_root.steps() == plan.steps;
        const bool resumes = !fresh && !m_levels.empty() && (isUnchanged || keepPlace());
        if (!resumes) {
            rewind();
            m_fromInit = fresh;
        } else {
            m_fromInit &= isUnchanged && m_programKey == request.program && m_workspace.startsAreCurrent();
        }
        m_programKey = request.program;
        m_workspace.prepare(request.from);
        FencedMemory::reportWildAccesses();
        const Stopwatch stopwatch;
        m_hasLaunched = false;
        advance(request, launchers, timer, result);
        // Play may have paused past the loop's count. That run is over, so this one does the steps again.
        if (resumes && !m_hasLaunched && m_levels.empty() && result.faults.empty()) {
            rewind();
            m_fromInit = false;
            advance(request, launchers, timer, result);
        }
        m_device.queue.finish();
        result.hostMilliseconds = stopwatch.milliseconds();
    } catch (const std::exception&) {
        m_levels.clear();
        clFinish(m_device.queue());
        throw;
    }
    result.fromInit = m_fromInit;
    result.isWholeRun = fresh && !result.nextStep;
    result.steps = timer.times();
    m_workspace.checkGuards(result);
    return result;
}

void Executor::rewind() {
    m_root.id = rootId;
    m_root.body = m_workspace.plan().steps;
    m_levels = {{&m_root, 1}};
    m_counters.clear();
}

bool Executor::keepPlace() {
    if (!areArrangedAlike(m_root.steps(), m_workspace.plan().steps))
        return false;
    m_root.body = m_workspace.plan().steps;
    for (std::size_t depth = 1; depth < m_levels.size(); ++depth) {
        const Level& parent = m_levels[depth - 1];
        m_levels[depth].step = &parent.step->steps()[parent.nextChild - 1];
        m_levels[depth].repeat = repeatOf(*m_levels[depth].step);
    }
    return true;
}

bool Executor::isBetweenOuterPasses() const {
    return m_levels.size() == 2 && m_levels[1].nextChild == 0 && isLoop(*m_levels[1].step);
}

bool Executor::hasEnded(const Level& level, const Run& request) const {
    if (level.isDone || level.nextChild > 0 || level.pass < level.repeat)
        return level.isDone;
    const auto later = m_root.steps().begin() + static_cast<std::ptrdiff_t>(m_levels[0].nextChild);
    return !(request.frame && request.frame->isEndless && isBetweenOuterPasses() &&
             std::none_of(later, m_root.steps().end(), isLoop));
}

void Executor::advance(const Run& request, std::map<StepId, Launcher>& launchers, StepTimer& timer, RunResult& result) {
    // It pauses only before a launch or a pass, when the swaps and tests that follow the last one are done.
    bool pausing = false;
    std::uint64_t outerPasses = 0;
    while (!m_levels.empty()) {
        Level& level = m_levels.back();
        const StepPlan& step = *level.step;
        const bool isFrameDone =
            request.frame && isBetweenOuterPasses() && (outerPasses >= request.frame->passes || result.frame.nan);
        if (hasEnded(level, request)) {
            pausing |= request.until == Run::Until::Step && request.step == step.id;
            m_levels.pop_back();
            m_counters.resize(std::max<std::size_t>(m_levels.size(), 1) - 1);
        } else if (isFrameDone || (step.launch() && pausing)) {
            if (isFrameDone)
                result.frame.passes = level.pass;
            result.nextStep = step.id;
            result.position = position();
            return;
        } else if (level.nextChild < step.steps().size()) {
            m_fromInit &= level.pass < level.repeat;
            enter(step.steps()[level.nextChild++]);
        } else {
            m_fromInit &= level.pass < level.repeat;
            inStep(step, [&] {
                if (step.launch())
                    launchers.at(step.id).launch(m_workspace, {m_counters}, timer.nextEvent(step.id), m_observer);
                endPass(result);
            });
            m_hasLaunched |= step.launch() != nullptr;
            pausing |= step.launch() && request.until == Run::Until::NextLaunch;
            if (request.frame && isBetweenOuterPasses()) {
                ++outerPasses;
                result.frame = {m_levels[1].pass, request.frame->pausesAtNaN ? firstNaN(m_workspace) : std::nullopt};
            }
        }
    }
}

void Executor::enter(const StepPlan& step) {
    m_levels.push_back({&step, repeatOf(step)});
    m_counters.emplace_back();
}

std::uint64_t Executor::repeatOf(const StepPlan& step) const {
    std::uint64_t repeat = 0;
    inStep(step, [&] { repeat = within("repeat", {}, [&] { return evaluate(step.repeat, {m_counters}).asCount(); }); });
    return repeat;
}

void Executor::endPass(RunResult& result) {
    Level& level = m_levels.back();
    const StepPlan& step = *level.step;
    if (!step.swap.empty()) {
        m_workspace.exchange(step.swap[0], step.swap[1]);
        if (m_observer)
            m_observer->afterSwap(step.swap[0], step.swap[1]);
    }
    level.isDone = step.until && within("until", {}, [&] { return evaluate(*step.until, bindings()).isTrue(); });
    level.nextChild = 0;
    ++level.pass;
    if (&step != &m_root)
        m_counters.back() = Number::whole(level.pass);
    if (!level.isDone && step.until && level.pass == level.repeat) {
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
        if (level.pass >= level.repeat)
            passes.push_back(fmt::format("pass {}", level.pass + 1));
        else if (level.repeat > 1)
            passes.push_back(fmt::format("pass {} of {}", level.pass + 1, level.repeat));
    return join(passes, ", ");
}

} // namespace kp
