#include "jobs/run/run_job.h"

#include "base/lists.h"
#include "jobs/run/run_notes.h"
#include "jobs/run/type_check.h"
#include "jobs/trials/trial_names.h"
#include "language/availability.h"
#include "setup/guessing/inference.h"
#include "setup/planning/planner.h"
#include "setup/program_source.h"

namespace kp {

RunJob::RunJob(AnalyserClient& analyser, DeviceLink& device, Project project, Options options)
    : m_analyser(analyser), m_device(device), m_project(std::move(project)), m_options(std::move(options)),
      m_listsGuesses(m_project.setup.steps.empty() && !m_options.guess) {}

bool RunJob::attempt(Activity activity, const std::function<void()>& work) {
    Failure failure;
    try {
        if (!m_outcome.runner)
            m_outcome.runner = m_device.runner();
        const std::stop_callback onStop(m_options.stop, [runner = m_outcome.runner] { runner->kill(); });
        work();
        return m_outcome.status == Status::Ok;
    } catch (const PeerLost& loss) {
        failure = {Status::Crashed, std::string(trimmed(explainLoss(loss, activity, m_device.device().host)))};
        if (activity == Activity::Kernel)
            failure.message.fixes.push_back(checkFix());
    } catch (const PeerTimedOut&) {
        failure = {Status::Timeout, explainTimeout(activity, m_options.timeout.value_or(Seconds()))};
    } catch (const std::exception&) {
        failure = currentFailure();
    }
    m_outcome.stopped = m_options.stop.stop_requested();
    if (failure.status == Status::Crashed && m_outcome.runner)
        m_outcome.runner->kill();
    if (m_outcome.stopped)
        return false;
    m_outcome.add(failure);
    if (activity == Activity::Kernel &&
        contains(std::array{Status::Fault, Status::Crashed, Status::Timeout}, failure.status))
        suspectGuess();
    return false;
}

bool RunJob::isGuessed() const {
    return !describeGuesses(m_project.setup).empty();
}

void RunJob::suspectGuess() {
    if (isGuessed() && !contains(m_outcome.messages, guessMayBeTheCause()))
        m_outcome.messages.push_back(guessMayBeTheCause());
}

bool RunJob::prepare() {
    return attempt(Activity::Build, [&] {
        Peer& runner = *m_outcome.runner;
        m_source = programSourceOf(m_project);
        m_device.learnLanguage(m_source.options, m_options.timeout, m_options.stop);
        // The driver builds while Clang reads and the plan is made.
        auto building = runner.send(Build{m_source});
        const std::size_t headers = m_source.headers.size();
        try {
            analyseAndPlan();
        } catch (const Failure&) {
            // What has used up Clang's time or memory would do the same to the driver, with nobody waiting for it.
            if (building.frame.wait_for(Seconds(0)) == std::future_status::timeout)
                runner.kill();
            throw;
        }
        if (m_source.headers.size() != headers)
            building = runner.send(Build{m_source});
        append(m_outcome.messages, checkGivenValues(m_options.given, m_project, m_source, m_analyser, m_device,
                                                    m_options.timeout, m_options.stop));
        m_outcome.build = runner.wait(std::move(building), m_options.timeout);
        checkBuild();
        if (m_outcome.build->succeeded) {
            agreeOnTypes();
            append(m_outcome.messages, m_planMessages);
            if (m_planFailure)
                throw Failure(*m_planFailure);
            m_options.progress(Stage::Built, m_outcome);
        }
    });
}

void RunJob::analyseAndPlan() {
    Peer& runner = *m_outcome.runner;
    const bool isAgain = m_outcome.analysis != nullptr;
    const bool guess = m_options.guess || m_listsGuesses || (isAgain && isGuessed());
    // The report of an overrun in buffers that are swapped must know the outputs.
    const bool swaps =
        std::ranges::any_of(allSteps(m_project.setup), [](const Step* step) { return !step->swap.empty(); });
    const bool withSketches = guess || swaps || m_options.withUsage;
    m_outcome.analysis =
        analyseProject(m_analyser, m_project, m_source, &m_device, withSketches, m_options.timeout, m_options.stop);
    m_outcome.plan = nullptr;
    m_planMessages.clear();
    m_planFailure.reset();
    try {
        if (guess)
            m_project.setup = completed(m_project.setup, *m_outcome.analysis, m_options.kernel);
        if (m_listsGuesses && isGuessed())
            m_planMessages.push_back({Severity::Note, "Guessed: " + describeGuesses(m_project.setup) + "."});
        const auto inspect = [&](const InspectFile& file) {
            runner.share(file.path, m_options.timeout);
            return runner.ask(file);
        };
        const auto plan =
            std::make_shared<const Plan>(makePlan(m_project, *m_outcome.analysis, inspect, m_planMessages));
        m_device.makeRoomFor(plan->byteSize());
        runner.ask(LoadPlan{*plan});
        m_outcome.plan = plan;
        m_options.progress(Stage::Planned, m_outcome);
    } catch (const PeerLost&) {
        throw;
    } catch (const Failure& failure) {
        m_planFailure = failure; // It may only be the echo of a build error, which then says more.
    }
}

void RunJob::checkBuild() {
    const BuildResult& build = *m_outcome.build;
    Messages diagnostics = build.diagnostics;
    offerDefines(diagnostics);
    const bool deviceLacksBuiltin = explainAbsences(diagnostics, m_device.target(), m_source.options);
    append(m_outcome.messages, diagnostics);
    if (build.succeeded)
        return;
    m_outcome.status = deviceLacksBuiltin ? Status::Unsupported : Status::BuildError;
    if (const std::optional<Absence> unlinked = absenceInLinkLog(build.log, m_device.target()))
        return m_outcome.add({Status::Unsupported, unlinked->explanation});
    if (!hasErrors(diagnostics))
        m_outcome.messages.push_back({Severity::Error, "The build failed. " + build.log.substr(0, 2000)});
    const Strings& extensions = m_device.device().info.target.extensions;
    for (const auto& [extension, type] : {std::pair("cl_khr_fp64", "double"), std::pair("cl_khr_fp16", "half")}) {
        const auto needsIt = [&, extension = extension, type = type](const Message& message) {
            return message.severity == Severity::Error &&
                   (containsText(message.text, extension) ||
                    (containsText(message.text, fmt::format("type '{}'", type)) ||
                     containsText(message.text, fmt::format("type '__private {}'", type))));
        };
        if (!contains(extensions, extension) && std::ranges::any_of(diagnostics, needsIt))
            m_outcome.add(
                {Status::Unsupported, fmt::format("This device cannot compute with {} ({}).", type, extension)});
    }
}

void RunJob::agreeOnTypes() {
    Peer& runner = *m_outcome.runner;
    const auto disagreement = [&] {
        Strings kernels = mapped(allLaunches(m_project.setup), std::mem_fn(&Launch::kernel));
        if (kernels.empty())
            kernels = namesOf(m_outcome.build->kernels);
        return findDisagreement(runner, m_device.device(), m_source, *m_outcome.build, *m_outcome.analysis, kernels,
                                m_options.timeout);
    };
    if (!disagreement())
        return;
    m_device.setDriverMacros(m_source.options, probeDriverMacros(runner, m_source, m_options.timeout));
    analyseAndPlan();
    if (const std::optional<std::string> difference = disagreement()) {
        for (Message diagnostic : m_outcome.analysis->diagnostics)
            if (std::exchange(diagnostic.severity, Severity::Note) == Severity::Error)
                m_outcome.messages.push_back({Severity::Note, "Clang: " + diagnostic.text, diagnostic.where});
        m_outcome.plan = nullptr;
        refuse("Clang and the driver read the source differently: {}. Kernelpad would show the data wrongly, so it "
               "does not run. Spell the type without the driver's own macros or types.",
               *difference);
    }
}

void RunJob::compileAhead() const {
    m_outcome.runner->send(CompileAhead{m_outcome.build->key});
}

} // namespace kp
