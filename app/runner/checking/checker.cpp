#include "runner/checking/checker.h"

#include "base/lists.h"

namespace kp {
namespace {

/// Ends a first pass that has met something for which it was not equipped.
struct Underequipped : std::exception {
    explicit Underequipped(uint wishes) : wishes(wishes) {}

    uint wishes;
};

std::vector<LineTraffic> trafficOf(const ProbedProgram& program, const std::vector<std::uint64_t>& counts) {
    std::map<Location, LineTraffic> lines;
    for (std::size_t index = 0; index < program.counters.size(); ++index) {
        const TrafficCounter& counter = program.counters[index];
        if (counts[2 * index] + counts[2 * index + 1] == 0)
            continue;
        const Location where = wholeLineOf(counter.where);
        LineTraffic& line = lines.try_emplace(where, LineTraffic{where}).first->second;
        (counter.isLocal ? line.localLoads : line.globalLoads) += counts[2 * index];
        (counter.isLocal ? line.localStores : line.globalStores) += counts[2 * index + 1];
    }
    return mapped(lines, [](const auto& line) { return line.second; });
}

} // namespace

std::shared_ptr<const Program> Checker::built(const ProbedProgram& program, const ProbeSettings& settings) {
    const ProgramSource source = sourceFor(program, settings);
    std::unique_lock lock(m_mutex);
    for (const auto& known : m_builds)
        if (known->source == source)
            return known;
    lock.unlock();
    const auto made = std::make_shared<Program>(m_around.compiler.compile(source));
    if (!made->result.succeeded)
        fail(Status::Unsupported,
             "The driver builds this source, but not Check's copy of it, so it cannot be checked here. {}",
             made->result.log.substr(0, 2000));
    made->result.key = digest(source.main.text);
    made->source = source;
    made->allowsUnevenGroups = asksForUnevenGroups(source); // Slices make them on any device.
    made->isProbed = true;
    constexpr std::size_t buildsKept = 8;
    lock.lock();
    m_builds.push_front(made);
    m_builds.resize(std::min(m_builds.size(), buildsKept));
    return made;
}

void Checker::prepare(const PrepareCheck& request, const Plan& plan) {
    const auto program = built(request.program, settingsFor(m_around.device, request.program, plan, false));
    if (request.compilesAhead) {
        std::vector<LaunchSizes> launches = fixedLaunchesOf(m_around.device, *program, plan);
        for (LaunchSizes& launch : launches)
            launch.offset.clear();
        m_around.compiler.compileAhead(*program, launches);
    }
    const std::lock_guard lock(m_mutex);
    m_prepared = std::make_shared<const ProbedProgram>(request.program);
}

CheckProgress Checker::progress() const {
    const std::lock_guard lock(m_mutex);
    if (!m_underWay)
        return {};
    const auto [launch, groupsDone, groups] = m_underWay->underWay();
    if (!launch.launch)
        return {};
    Findings findings = m_findings;
    RaceHunt races = m_races;
    if (const LaunchLog log = groupsDone < groups ? m_underWay->record().peek() : LaunchLog(); !log.entries.empty()) {
        findings.add(launch, log);
        races.suspect(launch, log);
    }
    races.addTo(findings);
    return {launch.number + 1, launch.launch->kernel, groupsDone, groups, findings.messages(false)};
}

RunResult Checker::pass(const Checked& checked, ProbedRun::Options options,
                        const std::function<void(const ProbedRun&)>& begun,
                        const std::function<void(const ProbedRun&)>& ended) {
    options.isQuick = checked.isQuick;
    const auto program = m_programState.programFor(built(*checked.program, checked.settings), checked.plan,
                                                   Run::From::Init, m_around.compiler);
    ProbedRun run(m_around.device, *checked.program, checked.plan, checked.settings, std::move(options));
    const auto show = [this](const ProbedRun* shown) {
        const std::lock_guard lock(m_mutex);
        m_underWay = shown;
    };
    const std::unique_ptr<ProbedRun, std::function<void(ProbedRun*)>> hidden(&run, [&](ProbedRun*) { show(nullptr); });
    show(&run);
    if (begun)
        begun(run);
    RunResult result = m_around.executor.run(*program, {program->result.key}, &run);
    if (ended)
        ended(run);
    result.isPartial = run.hasSkippedGroups();
    if (run.hasUnevenGroups() && !m_around.device.allowsUnevenGroups)
        result.warnings.push_back({Severity::Note, "The global size is not a multiple of the local size. OpenCL C 2.0 "
                                                   "allows that, and so does Check, but Run on this device does not."});
    return result;
}

RunResult Checker::detect(Checked& checked) {
    Shadows::Extent shadows = Shadows::Extent::WrittenBuffers;
    std::uint64_t launchesHeard = 0; // Their printf output has been sent.
    uint wishes = 0;
    const auto aim = [&](const ProbedLaunch& launch, auto&, auto&) {
        if (launchesHeard > 0 && launch.number <= launchesHeard)
            m_around.printed.setMuted(launch.number < launchesHeard);
    };
    const auto take = [&](const ProbedLaunch& launch, const LaunchLog& log) {
        wishes |= log.wishes;
        const uint granted = (checked.settings.comparesValues ? KP_WANTS_VALUES : 0) |
                             (shadows == Shadows::Extent::AllBuffers ? KP_WANTS_SHADOWS : 0);
        if (const uint wanted = log.wishes & (KP_WANTS_VALUES | KP_WANTS_SHADOWS) & ~granted) {
            launchesHeard = std::max(launchesHeard, launch.number + 1);
            throw Underequipped(wanted);
        }
        const std::lock_guard lock(m_mutex);
        m_findings.add(launch, log);
        m_races.suspect(launch, log);
    };
    while (true) {
        {
            const std::lock_guard lock(m_mutex);
            m_findings = {};
            m_races = {};
        }
        try {
            RunResult result = pass(checked, {.shadows = shadows, .aim = aim, .take = take}, {},
                                    [&](const ProbedRun& run) { summarise(checked, run); });
            if (wishes & KP_LEFT_A_LOOP)
                result.warnings.push_back(
                    {Severity::Note, "A work-item made so many bad accesses that Check ended its loops early."});
            return result;
        } catch (const Underequipped& lack) {
            if (lack.wishes & KP_WANTS_VALUES)
                checked.settings = settingsFor(m_around.device, *checked.program, checked.plan, true);
            if (lack.wishes & KP_WANTS_SHADOWS)
                shadows = Shadows::Extent::AllBuffers;
        }
    }
}

void Checker::summarise(Checked& checked, const ProbedRun& run) const {
    CheckReport& report = checked.report;
    report = {run.launches(), trafficOf(*checked.program, run.record().traffic()), {}, checked.program->unchecked};
    append(report.unchecked, m_findings.unchecked());
    const bool hasSeenAllWrites = report.unchecked.empty() && !run.hasSkippedGroups();
    for (std::size_t index = 0; index < checked.plan.buffers.size(); ++index) {
        const BufferPlan& buffer = checked.plan.buffers[index];
        checked.memoryAtEnd.push_back(run.shadows().of(index).memory);
        if (const Shadows::Shadow& shadow = run.shadows().of(index); shadow.lacksRoom && shadow.isWritten)
            report.unchecked.push_back(
                {buffer.where,
                 fmt::format("races in {}, as the device has no room for its shadow; only its bounds were checked",
                             buffer.name)});
        if (!hasSeenAllWrites || !buffer.isWritten || buffer.isRead || checked.plan.swapGroupOf(index).size() > 1)
            continue;
        if (std::vector<bool> written = run.shadows().writtenElements(index, buffer.storage);
            contains(written, false)) {
            checked.written[index] = std::move(written);
            report.partlyWritten.push_back(index);
        }
    }
}

RunResult Checker::replay(const Checked& checked, ProbedRun::Options options,
                          const std::function<void(const ProbedRun&)>& begun) {
    m_around.printed.setMuted(true);
    return pass(checked, std::move(options), begun, {});
}

void Checker::addNotes(const Checked& checked, RunResult& result) const {
    if (result.isPartial)
        result.warnings.push_back({Severity::Note, "This check was partial: only the first and last group of each "
                                                   "launch ran, and the results were not matched."});
    for (const Unchecked& gap : checked.report.unchecked)
        result.warnings.push_back({Severity::Warning, fmt::format("Not checked: {}.", gap.why), gap.where});
    for (const auto& [buffer, written] : checked.written)
        result.warnings.push_back(
            {Severity::Note, fmt::format("Nothing wrote {0} of {1} of {2}. The first is {2}[{3}].",
                                         std::count(written.begin(), written.end(), false),
                                         counted(written.size(), "element"), checked.plan.buffers[buffer].name,
                                         std::find(written.begin(), written.end(), false) - written.begin())});
}

RunResult Checker::run(Run::Check depth) {
    std::unique_lock lock(m_mutex);
    if (!m_prepared)
        refuse("The check has not been prepared.");
    Checked checked{m_prepared, m_around.workspace.plan(), depth == Run::Check::FirstAndLastGroup};
    lock.unlock();
    forget();
    checked.settings = settingsFor(m_around.device, *checked.program, checked.plan, false);
    RunResult result = detect(checked);
    if (m_races.hasSuspects())
        replay(checked, {.aim = [&](const ProbedLaunch& launch, kp_header&,
                                    auto& descriptions) { m_races.aim(launch, descriptions); },
                         .take =
                             [&](const ProbedLaunch& launch, const LaunchLog& log) {
                                 const std::lock_guard confirming(m_mutex);
                                 m_races.confirm(launch, log);
                             }});
    lock.lock();
    std::exchange(m_races, {}).addTo(m_findings);
    for (const Message& message : m_findings.messages(!result.isPartial && checked.report.unchecked.empty()))
        (message.severity == Severity::Error ? result.faults : result.warnings).push_back(message);
    addNotes(checked, result);
    m_checked = std::move(checked);
    return result;
}

} // namespace kp
