#pragma once

#include "document/files/disk_file.h"
#include "setup/follow_source.h"
#include "setup/project.h"

#include <QUndoStack>

namespace kp {

/// A setup that is open in the window: its edits, their undoing, and its file.
class SetupDocument : public QObject {
    Q_OBJECT

public:
    SetupDocument(Path path, std::string text, KnownFile file = {});

    const Path& path() const { return m_path; }
    KnownFile& file() { return m_file; }
    const Setup& setup() const { return m_state.live.setup; }
    const LiveSetup& live() const { return m_state.live; }
    QUndoStack& undoStack() { return m_undoStack; }
    bool isModified() const { return !m_undoStack.isClean() || m_file.lacksWork(); }
    /// Why the file cannot be read. Until it is mended, the setup can be neither run nor edited.
    const std::optional<Failure>& problem() const { return m_state.problem; }

    std::vector<Path> dataFiles() const;

    /// Moves of one label that follow each other, as a slider's do, are undone as one.
    enum class EditKind { Single, Move };

    /// One undoable change. If `change` throws, nothing has changed.
    void edit(const QString& label, const std::function<void(Setup&)>& change, EditKind kind = EditKind::Single);
    /// The next move is a step of its own.
    void endStep() { m_moveUnderWay.clear(); }
    /// Takes the setup as it has been fitted to a new source. That is not the user's edit, so it is not undone.
    void adopt(LiveSetup live);
    /// Takes what the file now holds, as one undoable change.
    void reload(const DiskFile& disk, const Path& sourcePath);
    /// Writes nothing while all of the setup is guessed. Paths in it keep their meaning in a new folder.
    void saveAs(const Path& path, const Path& sourcePath);
    /// Gives the text that saving now would write. That is slow for a long setup, so any thread may call it later.
    std::function<std::string()> textMaker() const;

    bool allowsAnyOption() const { return m_allowedOptions == setup().options.text; }
    /// For the options as they are now, until the file is closed.
    void allowAnyOption();

signals:
    /// By the user, by undo, or by another program.
    void edited();
    void adopted();
    /// To the undo stack.
    void stepAdded();

private:
    class Change;

    struct State {
        std::shared_ptr<const std::string> text; ///< As it was read: the steps' origins point into it.
        LiveSetup live;
        std::optional<Failure> problem;

        std::string fileText() const;
    };

    State stateOf(std::string text, const std::optional<Path>& sourcePath) const;
    bool needsFile(const Setup& setup) const;
    void addStep(const QString& label, State next);

    Path m_path;
    KnownFile m_file;
    State m_state;
    std::optional<std::string> m_allowedOptions;
    QString m_moveUnderWay; ///< Its label.
    QUndoStack m_undoStack;
};

} // namespace kp
