#pragma once

#include "document/models/workbench.h"
#include "ui/editor/code_editor.h"
#include "ui/editor/disk_follower.h"
#include "ui/editor/draft_keeper.h"
#include "ui/editor/find_bar.h"

#include <QTabWidget>

namespace kp {

/// The open files. The source that was last in front, with its setup, is the one that Run runs; it stays so while a
/// header is being edited.
class EditorTabs : public QWidget {
    Q_OBJECT

public:
    explicit EditorTabs(Workbench& workbench);
    ~EditorTabs() override;

    Workbench& workbench() const { return m_workbench; }

    CodeEditor* current() const { return static_cast<CodeEditor*>(m_tabs->currentWidget()); }
    /// That of the workbench's source in front; null if none is open.
    CodeEditor* source() const;
    std::vector<CodeEditor*> editors() const;
    CodeEditor* editorOf(const Path& path) const;
    FindBar& findBar() { return *m_findBar; }
    void setCornerWidget(QWidget* widget) { m_tabs->setCornerWidget(widget); }
    /// Behind the others.
    CodeEditor* append(OpenedFile file);
    /// In front. An example or an empty file that was never touched makes way for a source.
    CodeEditor* add(OpenedFile file);
    /// These show a failure above the editor, and return null or false.
    CodeEditor* open(const Path& path, bool asText = false);
    bool save(CodeEditor* editor, bool askForName = false);
    /// These ask about unsaved changes, and return false if the user cancels.
    bool close(CodeEditor* editor);
    bool mayCloseWindow();
    void bringForward(CodeEditor* editor);
    void cycle(int direction);
    void zoom(int steps);

    void newFile();
    void askAndOpen();
    void openUrls(const QList<QUrl>& urls);
    static QStringList recentFiles();

signals:
    void textEdited();
    /// Which tabs are open, or which is in front.
    void tabsChanged();
    /// Something that the title or the status bar shows.
    void stateChanged();
    void editorAdded(kp::CodeEditor* editor);

private:
    // These are in editor_sources.cpp.
    /// The source as it is now, with the text of other open files that is not saved.
    Project projectOf(CodeEditor& source) const;
    SourceModel* modelOf(CodeEditor* editor) const;
    void addModel(CodeEditor* editor);
    void removeModel(CodeEditor* editor);
    void noteEdit(CodeEditor* editor);
    /// Whether it has no kernel and no setup of its own, and an open source includes it.
    bool isOnlyIncluded(const Document& document, std::string_view text) const;
    /// After it has been saved under a new name.
    void followRename(CodeEditor* editor);
    void turnIncludedIntoHeaders();

    void showCurrent();
    void updateTitles();
    /// Those whose jobs go on behind the others.
    void markBusyTabs();
    bool mayClose(CodeEditor* editor);
    /// Runs `work`, and shows its failure with `remedies`.
    bool attempt(const std::function<void()>& work, std::vector<NoticeBar::Choice> remedies = {});
    static void remember(const Path& path);

    Workbench& m_workbench;
    QTabWidget* m_tabs = new QTabWidget;
    FindBar* m_findBar = new FindBar;
    NoticeBar* m_error = new NoticeBar("fileError", &Theme::mismatch);
    std::map<CodeEditor*, SourceModel*> m_sources;
    DiskFollower m_disk{*this};
    DraftKeeper m_drafts{*this};
};

} // namespace kp
