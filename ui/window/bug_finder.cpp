#include "ui/window/bug_finder.h"

namespace kp {
namespace {

/// A check that has taken this long offers the quick kind.
constexpr int slowCheckMilliseconds = 1500;

} // namespace

BugFinder::BugFinder(Panes& panes, Workbench& workbench)
    : m_panes(panes), m_workbench(workbench), m_assist(*panes.editors, [&workbench] { return workbench.device(); }) {
    m_progressTimer.setInterval(100);
    connect(&m_progressTimer, &QTimer::timeout, this, &BugFinder::showProgress);
    connect(&m_assist, &CodeAssist::placeChosen, &workbench, &Workbench::goTo);
    connect(panes.accesses, &AccessPane::placeChosen, &workbench, &Workbench::goTo);
    connect(panes.accesses, &AccessPane::cellChosen, this, [this] { m_panes.reveal(m_panes.accesses); });
    connect(panes.watch, &WatchPane::requested, this, &BugFinder::watch);
    connect(panes.editors, &EditorTabs::sourceChanged, this, [this] {
        ++m_watches;
        m_panes.watch->display({}, nullptr);
        m_panes.code->display({});
    });
    connect(&workbench, &Workbench::analysed, &m_assist, &CodeAssist::setAnalysis);
    connect(&workbench, &Workbench::built, panes.code, &CodePane::display);
    connect(&workbench, &Workbench::checkRequested, this, &BugFinder::check);
    connect(&workbench, &Workbench::outdated, this, [this] {
        showCheck({});
        m_panes.watch->dim();
    });
    connect(&workbench, &Workbench::finished, this, [this](const Outcome& outcome, bool isCurrent) {
        if (isCurrent && outcome.check)
            showCheck(outcome);
    });
}

void BugFinder::check(bool quick) {
    const auto running = std::make_shared<RunningCheck>();
    m_check = running;
    m_offersQuickCheck = !quick;
    m_sinceCheckBegan.start();
    m_progressTimer.start();
    m_panes.reveal(m_panes.table);
    m_workbench.start(
        [running, quick](RunController::Context& context) {
            CheckJob job(context.analyser, context.project, context.options, quick);
            const auto publish = [&](const CheckJob* present) {
                const std::lock_guard lock(running->mutex);
                running->job = present;
            };
            publish(&job);
            Outcome outcome = job.run();
            publish(nullptr);
            return outcome;
        },
        Workbench::Activity::Check);
}

void BugFinder::showProgress() {
    const std::shared_ptr<RunningCheck> running = m_check.lock();
    if (!running)
        return m_progressTimer.stop();
    const std::lock_guard lock(running->mutex);
    const CheckProgress progress = running->job ? running->job->progress() : CheckProgress();
    if (progress.groups == 0)
        return;
    emit m_workbench.statusChanged(qs(fmt::format("Checking {}, launch {}: {} of {}; {} so far…", progress.kernel, progress.launches, progress.groupsDone,
                                                  counted(progress.groups, "group"), counted(progress.findings.size(), "finding"))), Workbench::Mood::Busy);
    if (m_sinceCheckBegan.elapsed() > slowCheckMilliseconds && std::exchange(m_offersQuickCheck, false)) {
        m_panes.log->displayMessages({{Severity::Note, "The simulator is slow, and this launch is large.", {},
                                       {{.kind = Fix::Kind::QuickCheck, .label = "Check only the first and last group"}}}});
        m_panes.reveal(m_panes.log);
    }
}

void BugFinder::showCheck(const Outcome& outcome) {
    m_panes.accesses->display(outcome);
    for (CodeEditor* editor : m_panes.editors->editors())
        editor->markTraffic(outcome.check ? outcome.check->lines : std::vector<LineTraffic>());
}

void BugFinder::watchSelection() {
    using Sci = QsciScintilla;
    const CodeEditor& editor = *m_panes.editors->current();
    long start = editor.SendScintilla(Sci::SCI_GETSELECTIONSTART);
    long end = editor.SendScintilla(Sci::SCI_GETSELECTIONEND);
    if (start == end) {
        start = editor.SendScintilla(Sci::SCI_WORDSTARTPOSITION, start, 1);
        end = editor.SendScintilla(Sci::SCI_WORDENDPOSITION, end, 1);
    }
    m_panes.reveal(m_panes.watch);
    if (start < end)
        watch({editor.locationOf(start), editor.bytes(start, end)});
}

void BugFinder::watch(const WatchPoint& point) {
    m_workbench.start(
        [this, point, number = ++m_watches, revision = m_workbench.revision(), inbox = m_inbox.address()](RunController::Context& context) {
            const WatchOutcome watched = watchExpression(context.analyser, context.device, context.project, point, context.options);
            inbox.send([=, this, result = watched.result] {
                if (number != m_watches)
                    return;
                m_panes.watch->display(point, result);
                if (revision != m_workbench.revision())
                    m_panes.watch->dim();
            });
            return watched.outcome;
        },
        Workbench::Activity::Watch);
}

} // namespace kp
