#include "ui/editor/editor_tabs.h"

#include "base/lists.h"
#include "document/qt_text.h"
#include "document/tools/comparing.h"
#include "document/tools/sweeping.h"
#include "ui/theme/theme.h"
#include "ui/widgets/file_dialog.h"
#include "ui/widgets/parts.h"

#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QUrl>

namespace kp {
namespace {

const QString sourceFilters = "OpenCL (*.cl *.run.toml *.h *.clh);;All files (*)";

} // namespace

EditorTabs::EditorTabs(Workbench& workbench) : m_workbench(workbench) {
    m_tabs->setObjectName("editorTabs");
    m_tabs->setTabsClosable(true);
    m_tabs->setMovable(true);
    m_tabs->setIconSize({11, 11});
    QVBoxLayout* column = makeColumn(this);
    for (QWidget* bar : QWidgetList{m_drafts.offerBar(), m_drafts.problemBar(), m_disk.bar(), m_error})
        column->addWidget(bar);
    column->addWidget(m_tabs, 1);
    column->addWidget(m_findBar);
    connect(m_tabs, &QTabWidget::currentChanged, this, &EditorTabs::showCurrent);
    connect(m_tabs, &QTabWidget::tabCloseRequested, this, [this](int index) { close(editors().at(index)); });
    connect(m_tabs->tabBar(), &QTabBar::tabMoved, this, &EditorTabs::tabsChanged);
    connect(&workbench, &Workbench::busyChanged, this, &EditorTabs::markBusyTabs);
    connect(&workbench, &Workbench::frontLeaving, this, &commitTyping);
    connect(&m_disk, &DiskFollower::refreshed, this, [this] {
        updateTitles();
        for (CodeEditor* editor : editors())
            m_drafts.changed(editor);
    });
}

EditorTabs::~EditorTabs() {
    m_tabs->disconnect(this);
}

std::vector<CodeEditor*> EditorTabs::editors() const {
    std::vector<CodeEditor*> all;
    all.reserve(m_tabs->count());
    for (int index = 0; index < m_tabs->count(); ++index)
        all.push_back(static_cast<CodeEditor*>(m_tabs->widget(index)));
    return all;
}

CodeEditor* EditorTabs::editorOf(const Path& path) const {
    const Path wanted = resolvedPath(path);
    if (source() && source()->document().path == wanted)
        return source();
    for (CodeEditor* editor : editors())
        if (editor->document().isOnDisk && editor->document().path == wanted)
            return editor;
    return nullptr;
}

CodeEditor* EditorTabs::append(OpenedFile file) {
    auto* editor = new CodeEditor(std::move(file));
    editor->zoomTo(QSettings().value("zoom").toInt());
    connect(editor, &QsciScintilla::textChanged, this, [this, editor] { noteEdit(editor); });
    connect(editor, &QsciScintilla::modificationChanged, this, &EditorTabs::updateTitles);
    connect(editor, &QsciScintilla::cursorPositionChanged, this, &EditorTabs::stateChanged);
    connect(editor, &CodeEditor::filesDropped, this, &EditorTabs::openUrls, Qt::QueuedConnection);
    if (editor->document().setup)
        addModel(editor);
    emit editorAdded(editor);
    m_tabs->addTab(editor, {});
    m_disk.watch();
    updateTitles();
    return editor;
}

CodeEditor* EditorTabs::add(OpenedFile file) {
    CodeEditor* before = source();
    SourceModel& model = m_workbench.front();
    const bool makesWay = before && file.document.setup && !before->document().isOnDisk &&
                          !before->hasUnsavedChanges() && !model.part<Comparing>().hasResults() &&
                          !model.part<Sweeping>().hasResults();
    CodeEditor* editor = append(std::move(file));
    if (makesWay) // First, so that the new source gets its warm runner.
        model.giveUpBuffers();
    bringForward(editor);
    if (makesWay)
        close(before);
    m_error->hide();
    m_disk.refresh();
    return editor;
}

bool EditorTabs::attempt(const std::function<void()>& work, std::vector<NoticeBar::Choice> remedies) {
    try {
        m_error->hide();
        work();
        return true;
    } catch (const std::exception&) {
        remedies.push_back({"Dismiss", [this] { m_error->hide(); }});
        m_error->display(currentFailure().message.text, std::move(remedies));
        return false;
    }
}

CodeEditor* EditorTabs::open(const Path& path, bool asText) {
    CodeEditor* editor = nullptr;
    attempt([&] {
        if (editor = editorOf(path); editor && (asText || (editor->document().setup && editor->document().isOnDisk)))
            return;
        OpenedFile file = asText ? openAsText(path) : openFile(path);
        editor = editorOf(file.document.path);
        if (isOnlyIncluded(file.document, editor ? editor->view() : std::string_view(file.text)))
            file.document.setup = nullptr;
        const auto setupPathOf = [](const Document& document) {
            return document.setup ? document.setup->path() : Path();
        };
        // One file has one tab, so to open it with another setup is to close it first.
        if (editor && editor->document().isOnDisk &&
            (setupPathOf(editor->document()) == setupPathOf(file.document) || !close(editor)))
            return;
        editor = add(std::move(file));
        if (!asText)
            remember(resolvedPath(path));
    });
    if (editor)
        bringForward(editor);
    return editor;
}

bool EditorTabs::save(CodeEditor* editor, bool askForName) {
    commitTyping();
    Document& document = editor->document();
    const std::optional<Path> target =
        askForName || !document.isOnDisk ? askForTarget(this, "Save As", document.path, sourceFilters) : document.path;
    if (!target)
        return false;
    const bool moves = !document.isOnDisk || resolvedPath(*target) != document.path;
    if (!moves && !m_disk.maySave(editor))
        return false;
    const auto write = [&] {
        if (const CodeEditor* other = editorOf(*target); other && other != editor)
            refuse("{} is open in another tab. Close that first.", target->filename().string());
        const std::string text = editor->bytes();
        within("Not saved", {}, [&] {
            document.saveAs(*target,
                            moves || editor->hasUnsavedText() ? std::optional<std::string_view>(text) : std::nullopt);
        });
    };
    const auto saveElsewhere = [this, editor = QPointer(editor)] {
        if (contains(editors(), editor.data()))
            save(editor, true);
    };
    if (!attempt(write, {{"Save &As…", saveElsewhere}}))
        return false;
    editor->setModified(false);
    m_drafts.forget(editor);
    if (moves)
        followRename(editor);
    if (document.setup)
        remember(document.path);
    m_disk.refresh(); // A setup may be open as text too.
    return true;
}

bool EditorTabs::mayClose(CodeEditor* editor) {
    commitTyping();
    if (!editor->hasUnsavedChanges())
        return true;
    bringForward(editor);
    const Document& document = editor->document();
    const bool inSetup = document.setup && document.setup->isModified();
    const std::string name = document.path.filename();
    const std::string what = !editor->hasUnsavedText() ? "the setup of " + name
                             : inSetup                 ? name + " and its setup"
                                                       : name;
    QMessageBox question(QMessageBox::NoIcon, "Unsaved changes", qs("Save the changes to " + what + "?"),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Save);
    question.button(QMessageBox::Discard)->setText("&Don't Save");
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(editor));
}

bool EditorTabs::close(CodeEditor* editor) {
    if (!mayClose(editor))
        return false;
    if (SourceModel* model = modelOf(editor)) // First, so that the source behind it gets its warm runner.
        model->giveUpBuffers();
    m_tabs->removeTab(m_tabs->indexOf(editor));
    removeModel(editor);
    editor->disconnect(this);
    editor->deleteLater();
    m_drafts.forget(editor);
    if (editor->hasUnsavedText() && editor->document().isOnDisk)
        m_workbench.noteChangeOf(editor->document().path);
    if (m_tabs->count() == 0)
        newFile();
    emit tabsChanged();
    m_disk.refresh();
    return true;
}

bool EditorTabs::mayCloseWindow() {
    const bool may = std::ranges::all_of(editors(), [this](CodeEditor* editor) { return mayClose(editor); });
    if (may)
        m_drafts.finish();
    return may;
}

void EditorTabs::bringForward(CodeEditor* editor) {
    m_tabs->setCurrentWidget(editor);
    editor->setFocus();
}

void EditorTabs::cycle(int direction) {
    bringForward(editors().at((m_tabs->currentIndex() + m_tabs->count() + direction) % m_tabs->count()));
}

void EditorTabs::zoom(int steps) {
    const int level =
        steps == 0 ? 0
                   : std::clamp(static_cast<int>(current()->SendScintilla(QsciScintilla::SCI_GETZOOM)) + steps, -5, 20);
    QSettings().setValue("zoom", level);
    for (CodeEditor* editor : editors())
        editor->zoomTo(level);
}

void EditorTabs::showCurrent() {
    m_findBar->setEditor(current());
    if (SourceModel* model = modelOf(current()))
        m_workbench.bringForward(*model);
    emit tabsChanged();
    emit stateChanged();
}

void EditorTabs::updateTitles() {
    for (CodeEditor* editor : editors()) {
        const Document& document = editor->document();
        m_tabs->setTabText(m_tabs->indexOf(editor), plainLabel(qs(document.path.filename().string())) +
                                                        (editor->hasUnsavedChanges() ? " •" : ""));
        m_tabs->setTabToolTip(m_tabs->indexOf(editor),
                              plainTip(document.isOnDisk ? qs(document.path.string()) : "Not saved to a file yet"));
    }
    emit stateChanged();
}

void EditorTabs::markBusyTabs() {
    for (const auto& [editor, model] : m_sources) {
        const int index = m_tabs->indexOf(editor);
        const bool isMarked = model->isBusy() && !model->isInFront();
        if (m_tabs->tabIcon(index).isNull() == isMarked)
            m_tabs->setTabIcon(index, isMarked ? icon("run", &Theme::accent) : QIcon());
    }
}

void EditorTabs::newFile() {
    const auto isTaken = [this](const std::string& name) {
        return std::ranges::any_of(editors(), [&](CodeEditor* editor) {
            return editor->document().path.filename() == name &&
                   (editor->document().isOnDisk || editor->hasUnsavedChanges());
        });
    };
    std::string name = "untitled.cl";
    for (int number = 2; isTaken(name); ++number)
        name = fmt::format("untitled{}.cl", number);
    add(newSource(name, {}, {}));
}

void EditorTabs::askAndOpen() {
    for (const Path& path : askForFiles(this, "Open", current()->document().path.parent_path(), sourceFilters, true))
        open(path);
}

void EditorTabs::openUrls(const QList<QUrl>& urls) {
    for (const QUrl& url : urls)
        if (url.isLocalFile())
            open(url.toLocalFile().toStdString());
}

QStringList EditorTabs::recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

void EditorTabs::remember(const Path& path) {
    QStringList files = recentFiles();
    files.removeAll(qs(path.string()));
    files.prepend(qs(path.string()));
    QSettings().setValue("recentFiles", files.mid(0, 10));
}

} // namespace kp
