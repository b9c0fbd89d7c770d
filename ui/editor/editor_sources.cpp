#include "base/lists.h"
#include "setup/guessing/inference.h"
#include "ui/editor/editor_tabs.h"

// Which tabs are sources, and how the workbench hears of their edits.

namespace kp {

CodeEditor* EditorTabs::source() const {
    const auto found = std::ranges::find_if(m_sources, [](const auto& entry) { return entry.second->isInFront(); });
    return found == m_sources.end() ? nullptr : found->first;
}

SourceModel* EditorTabs::modelOf(CodeEditor* editor) const {
    const auto found = m_sources.find(editor);
    return found == m_sources.end() ? nullptr : found->second;
}

Project EditorTabs::projectOf(CodeEditor& source) const {
    const SetupDocument& setup = *source.document().setup;
    Project project{source.document().path, source.bytes(), setup.path(), setup.setup(), {}, setup.allowsAnyOption()};
    for (CodeEditor* editor : editors())
        if (editor->document().isOnDisk && editor->hasUnsavedText())
            project.unsavedFiles[editor->document().path] = editor->bytes();
    return project;
}

void EditorTabs::addModel(CodeEditor* editor) {
    SetupDocument& setup = *editor->document().setup;
    SourceModel& model = m_workbench.add(setup, [this, editor] { return projectOf(*editor); });
    m_sources[editor] = &model;
    for (const auto signal : {&SetupDocument::edited, &SetupDocument::adopted})
        connect(&setup, signal, &model, [this, editor] { m_drafts.changed(editor); });
    connect(&setup.undoStack(), &QUndoStack::cleanChanged, this, &EditorTabs::updateTitles, Qt::QueuedConnection);
    connect(&model, &SourceModel::analysed, &m_disk, &DiskFollower::watch);
    connect(&model, &SourceModel::analysed, this, &EditorTabs::turnIncludedIntoHeaders, Qt::QueuedConnection);
}

void EditorTabs::removeModel(CodeEditor* editor) {
    if (const auto entry = m_sources.extract(editor))
        m_workbench.remove(*entry.mapped());
}

void EditorTabs::noteEdit(CodeEditor* editor) {
    SourceModel* model = modelOf(editor);
    if (model)
        model->noteEdit(SourceModel::Edit::Typing);
    if (editor->document().isOnDisk)
        m_workbench.noteChangeOf(editor->document().path, model);
    m_drafts.changed(editor);
    emit textEdited();
}

bool EditorTabs::isOnlyIncluded(const Document& document, std::string_view text) const {
    if (!document.setup || !document.isOnDisk || !isAllGuessed(document.setup->setup()) || document.setup->problem())
        return false;
    const auto includesIt = [&](const SourceModel& source) {
        return source.setup() != document.setup.get() &&
               std::ranges::any_of(source.headers(), [&](const std::string& header) {
                   return Path(header).filename() == document.path.filename() && resolvedPath(header) == document.path;
               });
    };
    return std::ranges::any_of(m_workbench.sources(), includesIt) && !mentionsKernel(text);
}

void EditorTabs::turnIncludedIntoHeaders() {
    for (CodeEditor* editor : editors())
        if (isOnlyIncluded(editor->document(), editor->view())) {
            removeModel(editor);
            editor->setSetup(nullptr);
            emit tabsChanged();
        }
}

void EditorTabs::followRename(CodeEditor* editor) {
    const Document& document = editor->document();
    if (document.setup && isHeaderPath(document.path)) {
        removeModel(editor);
        editor->setSetup(nullptr);
    } else if (!document.setup && lowerCase(document.path.extension().string()) == ".cl") {
        attempt([&] { editor->setSetup(openSetupOf(document.path)); });
        if (document.setup)
            addModel(editor);
    }
    // The new file may be the header that a source was missing, and its old name one that a source had unsaved text of.
    for (SourceModel& source : m_workbench.sources())
        if (&source == modelOf(editor) || hasErrors(source.problems().messages()) || !source.headers().empty())
            source.noteEdit(SourceModel::Edit::Other);
    showCurrent();
}

} // namespace kp
