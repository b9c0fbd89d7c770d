#include "jobs/marking/examiner.h"

#include "base/lists.h"
#include "jobs/marking/assessment.h"
#include "jobs/marking/sealed_source.h"
#include "setup/constants.h"
#include "setup/program_source.h"

namespace kp {

Examiner::Examiner(Task task, Options options, const std::stop_token& stop)
    : m_task(std::move(task)), m_options(std::move(options)) {
    // What is wrong with the options or the constants fails here, and does not count against every answer.
    m_includeFolders = programSourceOf(m_task.project).includeFolders;
    for (const Trial& trial : m_task.trials) {
        Project project = m_task.project;
        trial.applyTo(project.setup);
        scopeOf(project);
        m_questions.push_back({trial, m_task.project.setup});
    }
    if (m_task.project.text.empty() && !needsSolution(m_task.project.setup))
        return;

    TrialRunner runner = openRunner(stop);
    for (Question& question : m_questions)
        learnFromSolution(question, runner);
    const auto hasResults = [](const Question& question) { return question.reference.hasResults(); };
    if (m_task.project.setup.expect.empty() && std::ranges::none_of(m_questions, hasResults))
        refuse("The setup expects nothing and its own source changes no buffer, so an empty kernel would pass.");
}

TrialRunner Examiner::openRunner(const std::stop_token& stop) const {
    return {m_options.device, {.timeout = m_options.timeout, .stop = stop}, TrialRunner::Way::Checked};
}

void Examiner::learnFromSolution(Question& question, TrialRunner& runner) const {
    const Trial& trial = question.trial;
    const TrialRun solved = runner.run(m_task.project, trial);
    if (solved.outcome.stopped)
        refuse("Stopped.");
    if (const TrialResult result = assess(solved, trial, {}, m_task); result.flaw != Flaw::None)
        throw Failure(Status::Invalid,
                      fmt::format("The task's own solution fails{}. {}",
                                  trial.values.empty() ? "" : " with " + trial.label(), result.messages.at(0).text),
                      result.messages.at(0).where);
    question.reference = Reference(solved.outcome, "what is expected");
    // An answer's own kernels would work out the other buffer, so the solution's stands in for it.
    std::erase_if(question.setup.expect,
                  [](const Expected& expected) { return expected.data.kind == Data::Kind::Buffer; });
    // An answer's parameters would otherwise choose the type, and with it the data and the tolerance.
    for (const BufferPlan& planned : solved.outcome.plan->buffers)
        if (const std::string& type = planned.storage.type.name; builtinType(type) && !planned.storage.format)
            findNamed(question.setup.buffers, planned.name)->type.text = type;
}

bool Examiner::isSharedHeader(const std::string& name) const {
    const auto isPlain = [](char c) { return isWordCharacter(c) || c == '-' || c == '.'; };
    if (!name.ends_with(".h") || !std::ranges::all_of(name, isPlain))
        return false;
    return std::ranges::any_of(m_includeFolders,
                               [&](const std::string& folder) { return isFile(Path(folder) / name); });
}

Verdict Examiner::judge(const SourceText& answer, const std::stop_token& stop, const Progress& progress) const {
    const SealedSource sealed(answer.text, [this](const std::string& name) { return isSharedHeader(name); });
    // It takes the solution's place, so neither its own name nor what lies beside it matters.
    Project project = m_task.project;
    project.text = sealed.text();
    const auto relocate = [&](Location& where) {
        where = where.file == project.sourcePath ? Location{answer.path, where.line, where.column} : Location();
    };

    Verdict verdict{.trialCount = m_questions.size()};
    TrialRunner runner = openRunner(stop);
    for (const auto& [trial, setup, reference] : m_questions) {
        if (progress)
            progress(verdict.results.size());
        project.setup = setup;
        const TrialRun run = runner.run(project, trial, reference);
        verdict.stopped = stop.stop_requested();
        if (verdict.stopped)
            break;
        verdict.isPartial |= run.outcome.check && !run.outcome.check->unchecked.empty();
        // One trial that can tell right from wrong is enough.
        if (verdict.results.empty())
            std::ranges::remove_copy_if(run.doubts, std::back_inserter(verdict.doubts), &Doubt::isIncomparable);
        std::erase_if(verdict.doubts, [&](const Doubt& doubt) {
            return std::ranges::count(run.doubts, doubt.buffer, &Doubt::buffer) == 0;
        });

        TrialResult& result = verdict.results.emplace_back(assess(run, trial, reference, m_task));
        for (Message& message : result.messages) {
            // The setup is not the learner's to change. These two stay, as they tell SharedNotes what a note is about.
            std::erase_if(message.fixes,
                          [](const Fix& fix) { return !fix.as<Fix::SetTolerance>() && !fix.as<Fix::ShowCell>(); });
            message = {message.severity, message.text, message.where, message.fixes, message.related};
            relocate(message.where);
            relocate(message.related);
            sealed.explain(message);
        }
        if (result.status > Status::Fault)
            break;
    }
    return verdict;
}

Verdict Examiner::reject(const Failure& failure) const {
    return {m_questions.size(), {{m_task.trials.front(), Flaw::Unreadable, failure.status, {failure.message}}}};
}

Verdict Examiner::unjudged() const {
    return {.trialCount = m_questions.size(), .stopped = true};
}

} // namespace kp
