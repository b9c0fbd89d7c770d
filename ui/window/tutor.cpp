#include "ui/window/tutor.h"

#include "base/lists.h"
#include "document/tools/checking.h"
#include "ui/lessons/lesson_record.h"

#include <QFileDialog>
#include <QSettings>

namespace kp {
namespace {

constexpr int savePauseMilliseconds = 1000;
/// Of the pane, in letters: room for a line of prose or a small diagram.
constexpr int readingWidth = 54;

} // namespace

Tutor::Tutor(QMainWindow& window, Panes& panes, Navigator& navigator)
    : m_window(window), m_panes(panes), m_verdicts(panes.workbench) {
    panes.setupDock->addPane(m_pane, "Lesson");
    connectVerdicts(navigator);
    window.installEventFilter(this);
    m_savePause.setSingleShot(true);
    m_savePause.setInterval(savePauseMilliseconds);
    connect(&m_savePause, &QTimer::timeout, this, &Tutor::saveAnswer);
    connect(panes.editors, &EditorTabs::textEdited, this, &Tutor::answerEdited);
    connect(&panes.workbench, &Workbench::frontChanged, this, &Tutor::answerEdited);
    connect(m_pane, &LessonPane::shown, this, &Tutor::resume, Qt::QueuedConnection);
    connect(m_pane, &LessonPane::lessonChosen, this, &Tutor::openLesson);
    connect(m_pane, &LessonPane::solutionRequested, this, &Tutor::showSolution);
    connect(m_pane, &LessonPane::hintRequested, this, [this] {
        LessonRecord(lesson()).showHint();
        m_pane->showHints(lesson());
    });
}

void Tutor::showLesson() {
    reveal();
    openAnswer();
}

void Tutor::chooseCourse() {
    const QString folder = QFileDialog::getExistingDirectory(&m_window, "Open a Lesson, or a Folder of Lessons",
                                                             qs(m_course.folder.string()));
    if (!folder.isEmpty())
        openCourse(folder.toStdString());
}

void Tutor::connectVerdicts(Navigator& navigator) {
    connect(&m_panes.workbench, &Workbench::stopping, this, &Tutor::stop);
    connect(&m_verdicts, &Judging::busyChanged, this, [this] { m_pane->setBusy(m_verdicts.isBusy()); });
    connect(m_pane, &LessonPane::testRequested, this, &Tutor::test);
    connect(m_pane, &LessonPane::stopRequested, this, &Tutor::stop);
    connect(&m_verdicts, &Judging::trialBegan, this, [this](std::size_t index) {
        m_pane->verdict().displayNote(qs(fmt::format("Trial {} of {}…", index + 1, lesson().task.trials.size())));
    });
    connect(&m_verdicts, &Judging::finished, this, &Tutor::showVerdict);
    connect(&m_verdicts, &Judging::failed, this, [this](const Failure& failure) {
        m_pane->verdict().displayNote("Answers to this lesson cannot be tested.", {failure.message});
    });
    connect(&m_pane->verdict(), &VerdictView::placeChosen, &navigator, &Navigator::goTo);
    connect(&m_pane->verdict(), &VerdictView::trialChosen, this, &Tutor::showTrial);
}

bool Tutor::attempt(const QString& headline, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception&) {
        m_pane->verdict().displayNote(headline, {currentFailure().message});
        return false;
    }
}

void Tutor::reveal() {
    m_panes.reveal(m_pane);
    resume();
}

void Tutor::resume() {
    if (!m_course.lessons.empty())
        return;
    if (const int width = readingWidth * m_pane->fontMetrics().horizontalAdvance('n');
        !m_window.isVisible() || m_panes.setupDock->width() < width)
        m_window.resizeDocks({m_panes.setupDock}, {std::min(width, m_window.width() / 3)}, Qt::Horizontal);
    const QSettings settings;
    const Path folder = settings.value("course").toString().toStdString();
    const QString last = settings.value("lesson").toString();
    try {
        adopt(folder.empty() ? builtInCourse() : loadCourse(folder), last);
    } catch (const Failure& failure) {
        adopt(builtInCourse(), last);
        m_pane->verdict().displayNote("The lessons that were open last time cannot be read.", {failure.message});
    }
}

void Tutor::openCourse(const Path& folder) {
    reveal();
    attempt("That folder cannot be opened.", [&] {
        adopt(folder.empty() ? builtInCourse() : loadCourse(folder), QSettings().value("lesson").toString());
        QSettings().setValue("course", qs(m_course.folder.string()));
    });
}

void Tutor::adopt(Course course, const QString& lessonFolder) {
    m_course = std::move(course);
    const auto found = std::ranges::find(m_course.lessons, Path(lessonFolder.toStdString()), &Lesson::folder);
    openLesson(found == m_course.lessons.end() ? 0 : static_cast<int>(found - m_course.lessons.begin()));
    if (!m_course.problems.empty())
        m_pane->verdict().displayNote("Some of these lessons cannot be read.", m_course.problems);
}

void Tutor::openLesson(int index) {
    m_verdicts.forgetTask();
    m_testedText.reset();
    const QPointer<CodeEditor> previous = saveAnswer() ? m_panes.editors->editorOf(m_answerPath) : nullptr;
    const QPointer<CodeEditor> solution = std::exchange(m_solution, nullptr);
    m_index = index;
    m_answerPath = LessonRecord(lesson()).answerPath();
    QSettings().setValue("lesson", qs(lesson().folder.string()));
    m_pane->display(m_course, index);
    if (const CodeEditor* answer = openAnswer(); previous && previous != answer)
        m_panes.editors->close(previous);
    if (contains(m_panes.editors->editors(), solution.data()) && !solution->hasUnsavedChanges())
        m_panes.editors->close(solution);
}

CodeEditor* Tutor::openAnswer() {
    CodeEditor* editor = m_panes.editors->editorOf(m_answerPath);
    if (editor && editor->document().setup)
        m_panes.editors->bringForward(editor);
    else if (attempt("Your answer cannot be kept.", [this] { LessonRecord(lesson()).prepareAnswer(); }))
        editor = m_panes.editors->open(m_answerPath);
    return editor && editor->document().setup ? editor : nullptr;
}

bool Tutor::saveAnswer() {
    m_savePause.stop();
    CodeEditor* editor = m_answerPath.empty() ? nullptr : m_panes.editors->editorOf(m_answerPath);
    return editor && (!editor->hasUnsavedChanges() || attempt("Your answer cannot be kept.", [&] {
               editor->document().saveAs(m_answerPath, editor->bytes());
               editor->setModified(false);
           }));
}

void Tutor::answerEdited() {
    const CodeEditor* editor = m_answerPath.empty() ? nullptr : m_panes.editors->editorOf(m_answerPath);
    if (editor && editor->hasUnsavedChanges())
        m_savePause.start();
    if (!m_testedText || !editor || editor->bytes() == *m_testedText)
        return;
    m_testedText.reset();
    m_verdicts.cancel();
    m_pane->verdict().outdate();
}

void Tutor::test() {
    reveal();
    const CodeEditor* editor = openAnswer();
    if (!editor)
        return;
    const DeviceEntry* device = m_panes.workbench.devices().chosen();
    if (!device)
        return m_pane->verdict().displayNote("There is no device to test on.");
    m_testedText = editor->bytes();
    m_pane->verdict().displayNote("Getting the trials ready…");
    m_verdicts.start(lesson().task, {m_answerPath, *m_testedText}, *device);
}

void Tutor::stop() {
    if (!m_verdicts.isBusy())
        return;
    m_testedText.reset();
    m_verdicts.cancel();
    m_pane->verdict().displayNote("Stopped.");
}

void Tutor::showVerdict(const Verdict& verdict) {
    if (verdict.passes())
        LessonRecord(lesson()).achieve(verdict.isPartial ? Achievement::PartialPass : Achievement::Pass);
    m_pane->showAchievements(m_course);
    m_pane->verdict().display(verdict, m_index + 1 < std::ssize(m_course.lessons));
}

void Tutor::showTrial(const Trial& trial) {
    CodeEditor* editor = openAnswer();
    const auto apply = [&] {
        editor->document().setup->edit("take a trial's values", [&](Setup& setup) { trial.applyTo(setup); });
    };
    if (!editor || !attempt("Your setup cannot take the trial's values.", apply))
        return;
    m_savePause.start();
    check(m_panes.workbench.front(), false);
}

void Tutor::showSolution() {
    if (contains(m_panes.editors->editors(), m_solution.data()))
        return m_panes.editors->bringForward(m_solution);
    const Project& solution = lesson().task.project;
    // Not as a file on disk, so that Save asks before it replaces the teacher's.
    m_solution =
        m_panes.editors->add({{.path = solution.sourcePath,
                               .setup = std::make_unique<SetupDocument>(solution.setupPath, lesson().setupText)},
                              solution.text});
}

void Tutor::startOver() {
    reveal();
    CodeEditor* editor = openAnswer();
    if (!editor)
        return;
    bool hasStartedOver = false;
    // As an edit, so that Undo brings the answer back.
    editor->history().join([&] {
        editor->apply({{editor->locationOf(0), editor->locationOf(editor->length()), lesson().start}});
        hasStartedOver = attempt("The lesson cannot be started over.", [&] {
            LessonRecord(lesson()).startOver();
            editor->document().setup->reload(DiskFile(setupPathFor(m_answerPath)), m_answerPath);
        });
    });
    if (hasStartedOver)
        openLesson(m_index);
}

bool Tutor::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Close) // Before the window asks about unsaved changes.
        saveAnswer();
    return false;
}

} // namespace kp
