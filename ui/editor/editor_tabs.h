#pragma once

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
    EditorTabs();

    CodeEditor* current() const { return static_cast<CodeEditor*>(m_tabs->currentWidget()); }
    CodeEditor* source() const { return m_source; }
    std::vector<CodeEditor*> editors() const;
    CodeEditor* editorOf(const Path& path) const;
    FindBar& findBar() { return *m_findBar; }
    void setCornerWidget(QWidget* widget) { m_tabs->setCornerWidget(widget); }
    /// The source as it is now, with the text of other open files that is not saved.
    std::optional<Project> project() const;

    /// The source's headers. A change to one of them, or to a data file, counts as an edit.
    void watchHeaders(const Strings& headers) { m_disk.setHeaders(headers); }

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
    void sourceChanged();
    void textEdited();
    /// Something that the title or the status bar shows.
    void stateChanged();
    void editorAdded(kp::CodeEditor* editor);

private:
    void showCurrent();
    void updateTitles();
    bool mayClose(CodeEditor* editor);
    /// Runs `work`, and shows its failure with `remedies`.
    bool attempt(const std::function<void()>& work, std::vector<NoticeBar::Choice> remedies = {});
    static void remember(const Path& path);

    QTabWidget* m_tabs = new QTabWidget;
    FindBar* m_findBar = new FindBar;
    NoticeBar* m_error = new NoticeBar("fileError", &Theme::mismatch);
    QPointer<CodeEditor> m_source;
    DiskFollower m_disk{*this};
    DraftKeeper m_drafts{*this};
};

} // namespace kp
