#pragma once

#include "setup/follow_source.h"
#include "setup/project.h"

#include <QUndoStack>

namespace kp {

/// A setup that is open in the window: its edits, their undoing, and its file.
class SetupDocument : public QObject {
    Q_OBJECT

public:
    /// `text` is what the file holds; empty if there is none yet.
    SetupDocument(Path path, std::string text);

    const Path& path() const { return m_path; }
    const Setup& setup() const { return m_live.setup; }
    const LiveSetup& live() const { return m_live; }
    QUndoStack& undoStack() { return m_undoStack; }
    bool isModified() const { return !m_undoStack.isClean(); }
    /// Why the file cannot be read. Until it is mended, the setup can be neither run, edited nor saved.
    const std::optional<Failure>& problem() const { return m_problem; }

    /// One undoable change. If `change` throws, nothing has changed.
    void edit(const QString& label, const std::function<void(Setup&)>& change);
    /// Takes the setup as it has been fitted to a new source. That is not the user's edit, so it is not undone.
    void adopt(LiveSetup live);
    void reset(std::string text);
    /// Writes nothing while all of the setup is guessed. Paths in it keep their meaning in a new folder.
    void saveAs(const Path& path, const Path& sourcePath);

    bool allowsAnyOption() const { return m_allowedOptions == setup().options.text; }
    /// For the options as they are now, until the file is closed.
    void allowAnyOption();

signals:
    /// By the user, or by undo.
    void edited();
    void adopted();

private:
    class Change;

    Path m_path;
    std::string m_text; ///< As it was opened: the steps' origins point into it.
    std::optional<std::string> m_saved;
    LiveSetup m_live;
    std::optional<Failure> m_problem;
    std::optional<std::string> m_allowedOptions;
    QUndoStack m_undoStack;
};

} // namespace kp
