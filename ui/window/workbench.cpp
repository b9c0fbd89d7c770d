#include "ui/window/workbench.h"

#include "base/lists.h"
#include "ui/buffers/repaint_hold.h"
#include "ui/widgets/parts.h"

#include <QSettings>

namespace kp {
namespace {

/// A pause in typing this long starts the analysis and the build.
constexpr int typingPause = 150;

} // namespace

Workbench::Workbench(Panes& panes) : m_panes(panes) {
    m_view.chooseFile = [this](const std::string& buffer) { m_panes.table->chooseFile(buffer); };
    m_view.openHeader = [this](const std::string& path) { m_panes.editors->open(path, true); };
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this,
            [this] { m_isLive && !isPlaying() ? run() : submit(nullptr, m_hasTyped); });

    connect(panes.editors, &EditorTabs::sourceChanged, this, &Workbench::switchSource);
    connect(panes.editors, &EditorTabs::textEdited, this, [this] { edited(true); });
    connect(panes.devices, &DeviceTree::listed, this, &Workbench::chooseFirstDevice);
    connect(panes.devices, &DeviceTree::chosen, this, &Workbench::chooseDevice);
    connect(panes.examples, &ExampleList::chosen, this, &Workbench::openExample);
    for (const LogPane* pane : {panes.log, panes.problems}) {
        connect(pane, &LogPane::placeChosen, this, &Workbench::goTo);
        connect(pane, &LogPane::fixChosen, this, &Workbench::applyFix);
    }
    connect(panes.launch, &LaunchPane::runToStepRequested, this,
            [this] { run({.until = Run::Until::Step, .step = m_panes.launch->currentStep()}); });

    connect(&m_controller, &RunController::analysed, this, &Workbench::showAnalysis);
    connect(&m_controller, &RunController::planned, this, [this](const RunController::Report& report) {
        m_view.plan = report.outcome.plan;
        m_panes.table->displayPlan(report.outcome);
        m_panes.picture->displayPlan(report.outcome);
        showSetup();
    });
    connect(&m_controller, &RunController::launched, this, [this] {
        m_hasRun |= isPlaying();
        m_panes.printed->reset();
        m_panes.logDock->setPaneTitle(m_panes.printed, "printf");
        emit statusChanged(m_activity == Activity::Check ? "Checking…"
                           : isPlaying() ? "Playing" + onDevice() + ". Edits take effect as you make them."
                                         : "Running" + onDevice() + "…",
                           Mood::Busy);
    });
    connect(&m_controller, &RunController::ran, this, [this](const RunController::Report& report) {
        m_hasRun |= m_activity != Activity::Check;
        showResults(report.outcome, report.revision == m_revision);
    });
    connect(&m_controller, &RunController::printed, this, [this](const std::string& text) {
        m_panes.printed->add(text);
        m_panes.logDock->setPaneTitle(m_panes.printed, QString("printf (%1)").arg(m_panes.printed->lineCount()));
    });
    connect(&m_controller, &RunController::finished, this, &Workbench::showEnd);
    connect(&m_controller, &RunController::runningChanged, this, [this] {
        // An edit during Play dims nothing, and may have come too late for the last frame.
        if (!isRunning() && m_activity == Activity::Play && m_resultsRevision != m_revision)
            dimResults();
        emit runningChanged();
    });
}

void Workbench::run(Run request) {
    if (!m_hasRun)
        request.from = Run::From::Init;
    start(RunController::runWork(request), Activity::Run);
}

void Workbench::start(RunController::Work work, Activity activity) {
    if (!m_isLive)
        commitTyping();
    m_runsWhenReady = !m_panes.devices->isSettled();
    if (m_runsWhenReady || !setup())
        return;
    if (!device()) {
        Outcome outcome;
        outcome.add({Status::Unsupported, adviceOnNoDevice(m_panes.devices->catalogue())});
        submit(nullptr);
        return showEnd({outcome, m_revision, true});
    }
    m_activity = activity;
    holdRepaints(*m_panes.table->window(), m_panes.table->table());
    emit superseded();
    dimResults();
    emit statusChanged("Building…", Mood::Busy);
    submit(std::move(work));
}

void Workbench::step() {
    if (!m_isPaused || !setup())
        return run({.until = Run::Until::NextLaunch});
    run({.from = Run::From::Present,
         .until = Run::Until::NextLaunch,
         .frame = FrameRule{UINT64_MAX, m_activity == Activity::Play && setup()->setup().play.isEndless}});
}

void Workbench::stop() {
    stopRun();
    emit stopRequested();
}

void Workbench::setBusy(const QObject* worker, bool isBusy) {
    if (isBusy)
        m_busy.insert(worker);
    else
        m_busy.erase(worker);
    emit runningChanged();
}

void Workbench::setLive(bool isLive) {
    m_isLive = isLive;
    if (isLive)
        run();
}

void Workbench::submit(RunController::Work work, bool isTyping) {
    m_pause.stop();
    m_hasTyped = false;
    const std::optional<Project> project = m_panes.editors->project();
    if (!project || !setup())
        return;
    if (setup()->problem()) {
        Outcome outcome;
        outcome.add(*setup()->problem());
        return showEnd({outcome, m_revision, true});
    }
    m_controller.submit({*project, setup()->live(), m_revision, std::move(work), isTyping});
}

void Workbench::edited(bool isTyping) {
    ++m_revision;
    m_reloading = false;
    m_hasTyped = isTyping && (m_hasTyped || !m_pause.isActive());
    m_pause.start(isTyping ? typingPause : 0);
    m_problems.outdate(isTyping);
    if (!isPlaying())
        dimResults();
    if (!isRunning() && !m_isLive)
        emit statusChanged("Changed. Ctrl+Enter runs it.", Mood::Quiet);
}

void Workbench::dimResults() {
    m_panes.table->dimResults();
    m_panes.picture->dimResults();
    m_panes.launch->dimRun();
    emit outdated();
}

void Workbench::showResults(const Outcome& outcome, bool areCurrent) {
    m_resultsRevision = areCurrent ? m_revision : -1;
    m_panes.table->displayResults(outcome, areCurrent);
    m_panes.picture->displayResults(areCurrent);
}

void Workbench::switchSource() {
    ++m_revision;
    m_controller.abandon();
    emit superseded();
    m_runsWhenReady = m_hasRun = m_isPaused = m_logShowsRun = m_reloading = false;
    if (setup())
        setup()->disconnect(this);
    SetupDocument* document = m_panes.editors->source() ? m_panes.editors->source()->document().setup.get() : nullptr;
    m_view = {.document = document, .chooseFile = m_view.chooseFile, .openHeader = m_view.openHeader};
    if (document) {
        connect(document, &SetupDocument::adopted, this, &Workbench::showSetup);
        connect(document, &SetupDocument::edited, this, [this] {
            edited(false);
            QMetaObject::invokeMethod(this, &Workbench::showSetup,
                                      Qt::QueuedConnection); // Not from within the row that is being edited.
        });
    }
    m_panes.table->setDocument(document);
    m_panes.picture->setDocument(document);
    if (document)
        chooseResultPane(!document->setup().picture.buffer.empty());
    m_panes.launch->displayRun(nullptr);
    m_panes.printed->reset();
    m_panes.logDock->setPaneTitle(m_panes.printed, "printf");
    m_panes.log->displayMessages({}, "Type or paste a kernel, and press Ctrl+Enter to run it.");
    m_problems.reset();
    showSetup();
    emit outdated();
    emit statusChanged({}, Mood::Quiet);
    submit(nullptr);
}

void Workbench::chooseResultPane(bool hasPicture) {
    const bool changes = std::exchange(m_hadPicture, hasPicture) != hasPicture;
    if (hasPicture && m_panes.table->isVisibleTo(m_panes.dataDock))
        m_panes.reveal(m_panes.picture);
    else if (!hasPicture && changes && m_panes.picture->isVisibleTo(m_panes.dataDock))
        m_panes.reveal(m_panes.table);
}

void Workbench::chooseFirstDevice() {
    const Catalogue& catalogue = m_panes.devices->catalogue();
    const bool runs = m_runsWhenReady;
    const std::vector<DeviceEntry> all = devicesOf(catalogue);
    const auto remembered =
        std::ranges::find(all, QSettings().value("device").toString().toStdString(), &DeviceEntry::id);
    if (!device() && remembered != all.end())
        chooseDevice(remembered->id);
    else if (!device() && adviceOnNoDevice(catalogue).empty())
        chooseDevice(chooseDevices(catalogue, {}).front().id);
    emit deviceChanged();
    if (runs)
        run();
}

void Workbench::chooseDevice(const std::string& id) {
    Catalogue& catalogue = m_panes.devices->catalogue();
    for (const DeviceEntry& entry : devicesOf(catalogue)) {
        if (entry.id != id || (device() && device()->device().id == id && device()->device().command == entry.command))
            continue;
        if (device())
            QSettings().setValue("device", qs(id));
        m_controller.setDevice(entry, takeRunner(catalogue, entry));
        m_panes.devices->setChosen(id);
        emit deviceChanged();
        switchSource();
    }
}

void Workbench::openExample(const QString& path) {
    m_panes.editors->add(ExampleList::open(path));
    run();
}

void Workbench::goTo(const Location& where) {
    if (CodeEditor* editor = m_panes.editors->open(where.file, true))
        editor->goTo(where);
}

void Workbench::showSetup() {
    m_panes.launch->display(m_view);
    m_panes.build->setRows(setup() ? buildRows(m_view) : Rows());
    m_panes.controls->setRows(setup() ? pictureRows(m_view) : Rows());
}

void Workbench::showAnalysis(int revision, const LiveSetup& live, const std::shared_ptr<const Analysis>& analysis,
                             const Strings& headers) {
    if (revision != m_revision || !setup())
        return;
    // While the text is broken, the arguments stay as they were.
    if (!hasErrors(analysis->diagnostics) || analysis->kernels == live.kernels)
        m_view.analysis = analysis;
    m_view.headers = headers;
    m_panes.editors->watchHeaders(headers);
    setup()->adopt(live);
    showSetup();
    emit analysed(m_view.analysis);
    m_problems.note(analysis->diagnostics);
    if (!m_reloading)
        m_problems.showWhenCalm();
}

void Workbench::fixAtCaret() {
    if (const std::optional<Fix> fix = m_problems.fixAtCaret())
        applyFix(*fix);
}

void Workbench::showEnd(const RunController::Report& report) {
    const Outcome& outcome = report.outcome;
    const bool isCurrent = report.revision == m_revision;
    if (report.isRun) { // First, as a check's margin changes the room that messages have.
        showStatus(outcome);
        emit finished(outcome, isCurrent);
    }
    if (isCurrent && outcome.build && !m_reloading)
        m_problems.show(outcome.messages);
    if (isCurrent && (!report.isRun || m_activity == Activity::Run))
        emit built(outcome);
    if (!report.isRun) {
        // What a run found stays in the log while the user mends it, unless there is something new to mend first.
        const bool isEmpty = outcome.analysis && outcome.analysis->kernels.empty() && outcome.status == Status::Invalid;
        if (isCurrent && !std::exchange(m_reloading, false) && !isEmpty &&
            (outcome.status != Status::Ok || !m_logShowsRun)) {
            showInLog(outcome);
            m_logShowsRun = false;
        }
        return;
    }
    showInLog(outcome);
    m_isPaused = outcome.run && outcome.run->nextStep;
    m_logShowsRun = outcome.run || outcome.status == Status::Crashed;
    if (outcome.status != Status::Ok)
        m_panes.reveal(m_panes.log);
    else if (m_panes.printed->length() > 0 && !m_isLive && outcome.messages.empty())
        m_panes.reveal(m_panes.printed);
    m_panes.launch->displayRun(outcome.run && !outcome.check ? &*outcome.run : nullptr);
    if (!isCurrent)
        m_panes.launch->dimRun();
    if (m_activity == Activity::Play && (outcome.stopped || outcome.status > Status::Fault))
        dimResults();
    else if (outcome.run && m_activity == Activity::Play)
        showResults(outcome, isCurrent);
    else if (outcome.run && outcome.matches)
        m_panes.table->displayResults(outcome, isCurrent);

    if ((outcome.stopped || (outcome.runner && !outcome.runner->isAlive())) && !m_pause.isActive()) {
        m_reloading = true;
        submit(nullptr);
    }
}

void Workbench::showInLog(const Outcome& outcome) {
    // A setup is edited in its panes; only one that cannot be read is opened as text.
    m_panes.log->display(outcome, [this](const Location& where) {
        return !setup() || setup()->problem() || where.file != setup()->path();
    });
}

void Workbench::showStatus(const Outcome& outcome) {
    if (outcome.stopped)
        return emit statusChanged("Stopped", Mood::Quiet);
    const auto error = std::ranges::find(outcome.messages, Severity::Error, &Message::severity);
    QString text = qs(outcome.summary());
    text.insert(text.contains(" · ") ? text.indexOf(" · ") : text.size(), onDevice());
    if (outcome.check && outcome.status <= Status::Mismatch)
        text = qs(outcome.summary());
    if (outcome.status > Status::Mismatch && error != outcome.messages.end())
        text = (outcome.status == Status::BuildError ? "The build failed: " : "") + qs(error->text).section('\n', 0, 0);
    else if (outcome.run && outcome.run->nextStep)
        text = "Paused" + qs(outcome.run->position.empty() ? "" : " before " + outcome.run->position) +
               ". F10 steps on; F6 continues.";
    emit statusChanged(capitalised(text), outcome.status != Status::Ok           ? Mood::Bad
                                          : outcome.run && outcome.run->nextStep ? Mood::Quiet
                                                                                 : Mood::Good);
}

void Workbench::applyFix(const Fix& fix) {
    if (fix.kind == Fix::Kind::Check || fix.kind == Fix::Kind::QuickCheck)
        return emit checkRequested(fix.kind == Fix::Kind::QuickCheck);
    if (fix.kind == Fix::Kind::EditText) {
        // Its places are those of the text that Clang read.
        if (CodeEditor* editor =
                m_problems.isCurrent() ? m_panes.editors->open(fix.edits.at(0).start.file, true) : nullptr)
            editor->apply(fix.edits);
        return;
    }
    if (!setup())
        return;
    m_panes.build->attempt([&] {
        if (fix.kind == Fix::Kind::AllowOptions)
            setup()->allowAnyOption();
        else
            setup()->edit(qs(lowerCase(fix.label.substr(0, 1)) + fix.label.substr(1)),
                          [&](Setup& changed) { kp::applyFix(changed, fix); });
    });
    if (fix.kind != Fix::Kind::DefineNumber && fix.kind != Fix::Kind::DefineType)
        return run();
    showSetup();
    m_panes.reveal(m_panes.build);
    m_panes.build->editRow(qs(fix.name));
}

QString Workbench::onDevice() const {
    return device() ? " on " + qs(device()->device().label()) : QString();
}

} // namespace kp
