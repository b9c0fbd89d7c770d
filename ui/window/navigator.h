#pragma once

#include "ui/window/panes.h"

namespace kp {

/// Takes the user to what a link, a fix or an undo is about.
class Navigator : public QObject {
public:
    explicit Navigator(Panes& panes);

    void goTo(const Location& where);
    void openExample(const QString& path);
    /// Applies the first fix of a problem on the caret's line.
    void fixAtCaret();
    /// The document that Undo and Redo mean: the editor in front if it has the focus, else the source.
    CodeEditor& historyOwner() const;

private:
    SourceModel& source() const { return m_panes.workbench.front(); }
    void apply(const Fix& fix);
    bool changeSetup(const Fix& fix);
    void showUndone(CodeEditor& editor, const std::optional<Undone>& what, bool isRedo);
    void show(const SetupPlace& place);
    void showCell(const SetupPlace::Cell& cell);

    Panes& m_panes;
};

} // namespace kp
