#pragma once

#include "ui/editor/code_editor.h"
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

    CodeEditor* add(OpenedFile file);
    /// These show a failure above the editor, and return null or false.
    CodeEditor* open(const Path& path, bool asText = false);
    bool save(CodeEditor* editor, bool askForName = false);
    /// Asks about unsaved changes. False if the user cancels.
    bool mayClose(CodeEditor* editor);
    bool close(CodeEditor* editor);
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
    void reloadSetupsAt(const Path& path);
    static void remember(const Path& path);

    QTabWidget* m_tabs = new QTabWidget;
    FindBar* m_findBar = new FindBar;
    QLabel* m_error;
    QPointer<CodeEditor> m_source;
};

} // namespace kp
