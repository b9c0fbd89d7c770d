#include "ui/window/commands.h"

#include "document/tools/checking.h"
#include "document/tools/comparing.h"
#include "document/tools/sweeping.h"
#include "ui/devices/device_choice.h"
#include "ui/export/export_dialog.h"
#include "ui/help/manual_window.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QSettings>
#include <QToolBar>

namespace kp {
namespace {

void offerExport(QWidget* window, SourceModel& source) {
    if (const std::optional<Failure>& problem = source.setup()->problem())
        return source.say(qs(problem->message.text), Mood::Bad);
    const DeviceEntry* device = source.workbench().devices().chosen();
    if (!device)
        return source.say("Export needs a device to build on.", Mood::Bad);
    auto* dialog = new ExportDialog(window, source.project(), *device);
    QObject::connect(dialog, &ExportDialog::exported, &source,
                     [&source](const QString& summary) { source.say(summary, Mood::Good); });
    dialog->open();
}

void watchSelection(const CodeEditor& editor, SourceModel& source) {
    using Sci = QsciScintilla;
    long start = editor.SendScintilla(Sci::SCI_GETSELECTIONSTART);
    long end = editor.SendScintilla(Sci::SCI_GETSELECTIONEND);
    if (start == end) {
        start = editor.SendScintilla(Sci::SCI_WORDSTARTPOSITION, start, 1);
        end = editor.SendScintilla(Sci::SCI_WORDENDPOSITION, end, 1);
    }
    if (start < end)
        source.part<Watching>().watch({editor.locationOf(start), editor.bytes(start, end)});
}

/// Keeps the Play command's text and icon in step with the source in front.
class PlayCommand : public QObject, FrontObserver {
public:
    PlayCommand(Workbench& workbench, QAction& action) : QObject(&action), FrontObserver(workbench), m_action(action) {}

private:
    void enter() override {
        const Playback& playback = source().part<Playback>();
        showAndObserve(playback, &Playback::playingChanged, [&] {
            m_action.setText(playback.isPlaying() ? "P&ause" : "Pla&y");
            m_action.setIcon(icon(playback.isPlaying() ? "pause" : "play"));
        });
    }

    QAction& m_action;
};

class Commands {
public:
    Commands(QMainWindow& window, Panes& panes, Tools& tools)
        : m_window(window), m_panes(panes), m_tools(tools), m_workbench(panes.workbench) {}

    void addAll() {
        addFileMenu();
        addEditMenu();
        addRunMenu();
        addDevicesMenu();
        addViewMenu();
        addLessonsMenu();
        m_menu = m_window.menuBar()->addMenu("&Help");
        add("&Manual", "F1", [window = &m_window] { showManual(window); });
    }

private:
    /// `keys` are shortcuts with "; " between.
    QAction* add(const QString& text, const QString& keys, const std::function<void()>& work) {
        QAction* action = m_menu->addAction(text, &m_window, work);
        action->setObjectName(QString(text).remove('&').remove("…"));
        action->setShortcuts(QKeySequence::listFromString(keys));
        m_window.addAction(action);
        return action;
    }

    /// A command for the source in front. It counts what is being typed, and shows `pane` if one is given.
    std::function<void()> onSource(const std::function<void(SourceModel&)>& work, QWidget* pane = nullptr) const {
        return [work, pane, panes = &m_panes] {
            commitTyping();
            if (pane)
                panes->reveal(pane);
            work(panes->workbench.front());
        };
    }

    void addFileMenu() {
        EditorTabs* editors = m_panes.editors;
        m_menu = m_window.menuBar()->addMenu("&File");
        add("&New", "Ctrl+N", [=] { editors->newFile(); });
        add("&Open…", "Ctrl+O", [=] { editors->askAndOpen(); });
        QMenu* recent = m_menu->addMenu("Open &Recent");
        recent->setObjectName("recentFiles");
        QObject::connect(recent, &QMenu::aboutToShow, recent, [=] {
            recent->clear();
            for (const QString& file : EditorTabs::recentFiles())
                recent->addAction(plainLabel(file), editors, [=] { editors->open(file.toStdString()); });
            if (recent->isEmpty())
                recent->addAction("None yet")->setEnabled(false);
        });
        m_menu->addSeparator();
        add("&Save", "Ctrl+S", [=] { editors->save(editors->current()); });
        add("Save &As…", "Ctrl+Shift+S", [=] { editors->save(editors->current(), true); });
        add("&Close", "Ctrl+W", [=] { editors->close(editors->current()); });
        m_menu->addSeparator();
        add("Start &Buffer from a File…", "", [table = m_panes.table] { table->chooseFile(); });
        add("Save B&uffer…", "", [table = m_panes.table] { table->chooseTarget(); });
        m_menu->addSeparator();
        add("&Export…", "Ctrl+Shift+E", onSource([window = &m_window](SourceModel& source) {
                source.whenDevicesAreListed([window, &source] { offerExport(window, source); });
            }));
        m_menu->addSeparator();
        add("&Quit", "Ctrl+Q", [window = &m_window] { window->close(); });
    }

    void addEditMenu() {
        EditorTabs* editors = m_panes.editors;
        Navigator* navigator = &m_tools.navigator;
        m_menu = m_window.menuBar()->addMenu("&Edit");
        add("&Undo", "Ctrl+Z", [=] { navigator->historyOwner().undo(); });
        add("&Redo", "Ctrl+Shift+Z; Ctrl+Y", [=] { navigator->historyOwner().redo(); });
        m_menu->addSeparator();
        add("&Find…", "Ctrl+F", [=] { editors->findBar().open(false); });
        add("Re&place…", "Ctrl+H", [=] { editors->findBar().open(true); });
        add("Find &Next", "F3", [=] { editors->findBar().findNext(true); });
        add("Find Pre&vious", "Shift+F3", [=] { editors->findBar().findNext(false); });
        add("Toggle &Comment", "Ctrl+/", [=] { editors->current()->toggleComment(); });
        m_menu->addSeparator();
        CodeAssist* assist = &m_tools.assist;
        add("Comp&lete", "Ctrl+Space", [=] { assist->complete(); });
        add("Fi&x This Line", "Alt+Return", [=] { navigator->fixAtCaret(); });
        add("Go to &Definition", "F12", [=] { assist->goToDefinition(); });
        add("Go to &Kernel…", "Ctrl+K", [=] { assist->offerKernels(); });
        m_menu->addSeparator();
        add("&Go to Index…", "Ctrl+G", [panes = &m_panes] {
            panes->reveal(panes->table);
            panes->table->askForIndex();
        });
        add("Next &Mismatch", "F8", [table = m_panes.table] { table->goToMismatch(Direction::Forwards); });
        add("Previous M&ismatch", "Shift+F8", [table = m_panes.table] { table->goToMismatch(Direction::Backwards); });
    }

    QAction* addTool(QAction* action, const QIcon& picture, const QString& tip) {
        action->setIcon(picture);
        action->setIconVisibleInMenu(false);
        action->setToolTip(tip + (action->shortcut().isEmpty()
                                      ? ""
                                      : " (" + action->shortcut().toString().replace("Return", "Enter") + ")"));
        m_toolbar->addAction(action);
        return action;
    }

    void addRunMenu() {
        Workbench* workbench = &m_workbench;
        m_toolbar = m_window.addToolBar("Toolbar");
        m_toolbar->setObjectName("toolbar");
        m_toolbar->setMovable(false);
        m_toolbar->setIconSize({16, 16});
        m_toolbar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        m_toolbar->toggleViewAction()->setVisible(false);
        m_menu = m_window.menuBar()->addMenu("&Run");

        QAction* run = addTool(
            add("&Run", "Ctrl+Return; Ctrl+Enter; F5", onSource([](SourceModel& source) { source.runs().run(); })),
            whiteIcon("run"), "Run from the starting values");
        m_toolbar->widgetForAction(run)->setObjectName("runButton");
        QAction* stop = addTool(add("&Stop", "Ctrl+.; Shift+F5", [=] { workbench->stop(); }),
                                icon("stop", &Theme::error), "End the run");
        stop->setEnabled(false);
        QObject::connect(workbench, &Workbench::busyChanged, stop, [=] { stop->setEnabled(workbench->isBusy()); });
        QAction* live = addTool(add("&Live", "Ctrl+L", [] {}), icon("live"), "Run after every edit");
        live->setCheckable(true);
        QObject::connect(live, &QAction::toggled, workbench, &Workbench::setLive);

        m_menu->addSeparator();
        m_toolbar->addSeparator();
        addPlayCommands();
        addTool(add("S&tep", "F10", onSource([](SourceModel& source) { source.runs().step(); })), icon("step"),
                "Do the next launch, and pause");
        addTool(add("&Continue", "F6",
                    onSource([](SourceModel& source) { source.runs().run({.from = Run::From::Present}); })),
                icon("continue"), "Go on from the buffers as they are now");
        add("Run to the Chosen Ste&p", "Ctrl+F10",
            onSource([launch = m_panes.setup.launch](SourceModel&) { launch->requestRunToStep(); }));
        m_menu->addSeparator();
        m_toolbar->addSeparator();
        addTool(add("Chec&k", "F7", onSource([](SourceModel& source) { check(source, false); }, m_panes.table)),
                icon("check"), "Look for races, bad indices and other bugs, on the chosen device");
        add("Check &First and Last Group", "Shift+F7",
            onSource([](SourceModel& source) { check(source, true); }, m_panes.table));
        addTool(add("&Watch", "Ctrl+E",
                    onSource([editors = m_panes.editors](
                                 SourceModel& source) { watchSelection(*editors->current(), source); },
                             m_panes.watch)),
                icon("watch"), "Show the selected expression for every work-item");
    }

    void addDevicesMenu() {
        m_menu = m_window.menuBar()->addMenu("&Devices");
        m_toolbar->addSeparator();
        addTool(add("&Compare", "F9",
                    onSource([](SourceModel& source) { source.part<Comparing>().compare(false); }, m_panes.compare)),
                icon("compare"), "Run on each ticked device: results and times side by side");
        addTool(add("&Tune", "Shift+F9",
                    onSource([](SourceModel& source) { source.part<Sweeping>().tune(); }, m_panes.tune)),
                icon("tune"), "Find the fastest right configuration");
        add("Edit the &Sweep", "", onSource([tune = m_panes.tune](SourceModel&) { tune->editSweep(); }, m_panes.tune));
        m_menu->addSeparator();
        add("Other &Machines…", "", [panes = &m_panes] {
            panes->reveal(panes->devices);
            editHosts(panes->editors->window(), panes->workbench.devices());
        });
        auto* space = new QWidget;
        space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        m_toolbar->addWidget(space);
        m_toolbar->addWidget(makeDeviceChoice(m_workbench.devices()));
    }

    void addPlayCommands() {
        const auto playback = [this](void (Playback::*act)()) {
            return onSource([act](SourceModel& source) { (source.part<Playback>().*act)(); });
        };
        QAction* play = addTool(add("Pla&y", "Ctrl+P", playback(&Playback::toggle)), icon("play"),
                                "Run the loop a frame at a time, with the picture following");
        m_toolbar->widgetForAction(play)->setMinimumWidth(m_toolbar->fontMetrics().horizontalAdvance("Pause") + 46);
        new PlayCommand(m_workbench, *play);
        add("&Next Frame", "Shift+F10", playback(&Playback::nextFrame));
        add("&Back to the Start", "Ctrl+Shift+P", playback(&Playback::reset));
        m_menu->addSeparator();
    }

    void addLessonsMenu() {
        Tutor* tutor = &m_tools.tutor;
        m_menu = m_window.menuBar()->addMenu("&Lessons");
        add("&Show the Lesson", "Shift+F4", [=] { tutor->showLesson(); });
        add("&Test My Answer", "F4", [=] { tutor->test(); });
        add("Start This Lesson &Over", "", [=] { tutor->startOver(); });
        m_menu->addSeparator();
        add("&Kernelpad's Lessons", "", [=] { tutor->openCourse({}); });
        add("Open a Lesson &Folder…", "", [=] { tutor->chooseCourse(); });
    }

    void addViewMenu() {
        EditorTabs* editors = m_panes.editors;
        QMenu* view = m_menu = m_window.menuBar()->addMenu("&View");
        add("&Editor", "Ctrl+1", [=] { editors->current()->setFocus(); });
        const std::vector<std::pair<QString, QWidget*>> panes{{"&Launch", m_panes.setup.launch},
                                                              {"&Table", m_panes.table},
                                                              {"L&og", m_panes.logDock->log},
                                                              {"&Build", m_panes.setup.build},
                                                              {"&printf", m_panes.logDock->printed},
                                                              {"&Devices", m_panes.devices},
                                                              {"E&xamples", m_panes.examples},
                                                              {"Picture", m_panes.picture},
                                                              {"P&roblems", m_panes.logDock->problems},
                                                              {"&Watch Table", m_panes.watch},
                                                              {"&Code", m_panes.code},
                                                              {"Accesses", m_panes.accesses},
                                                              {"Controls", m_panes.setup.controls}};
        for (std::size_t index = 0; index < panes.size(); ++index)
            add(panes[index].first, index < 8 ? QString("Ctrl+%1").arg(index + 2) : QString(),
                [all = &m_panes, pane = panes[index].second] {
                    all->reveal(pane);
                    pane->setFocus();
                });
        add("&Next Tab", "Ctrl+Tab; Ctrl+PgDown", [=] { editors->cycle(1); });
        add("Pre&vious Tab", "Ctrl+Shift+Backtab; Ctrl+PgUp", [=] { editors->cycle(-1); });
        view->addSeparator();
        add("Zoom &In", "Ctrl++; Ctrl+=", [=] { editors->zoom(1); });
        add("Zoom O&ut", "Ctrl+-", [=] { editors->zoom(-1); });
        add("&Actual Size", "Ctrl+0", [=] { editors->zoom(0); });
        view->addSeparator();

        add("Results Beside the Editor", "Ctrl+B",
            [all = &m_panes, window = &m_window] { all->toggleResultsBeside(*window); });
        view->addAction(m_tools.presenter.action());
        m_menu = view->addMenu("T&heme");
        auto* schemes = new QActionGroup(m_menu);
        for (const auto& [name, scheme] : {std::pair("&System", Scheme::System), std::pair("&Light", Scheme::Light),
                                           std::pair("&Dark", Scheme::Dark)}) {
            QAction* action = schemes->addAction(add(name, "", [scheme = scheme] {
                QSettings().setValue("scheme", static_cast<int>(scheme));
                applyScheme(scheme);
            }));
            action->setCheckable(true);
            action->setChecked(QSettings().value("scheme").toInt() == static_cast<int>(scheme));
        }
        m_menu = view->addMenu("Pane&s");
        for (QDockWidget* dock : m_window.findChildren<QDockWidget*>())
            m_menu->addAction(dock->toggleViewAction());
        m_menu->addSeparator();
        add("&Reset Layout", "", [all = &m_panes, window = &m_window] { all->arrange(*window); });
    }

    QMainWindow& m_window;
    Panes& m_panes;
    Tools& m_tools;
    Workbench& m_workbench;
    QMenu* m_menu = nullptr;
    QToolBar* m_toolbar = nullptr;
};

} // namespace

void addCommands(QMainWindow& window, Panes& panes, Tools& tools) {
    Commands(window, panes, tools).addAll();
}

} // namespace kp
