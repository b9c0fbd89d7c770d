#pragma once

#include "document/editing/history.h"
#include "document/files/document.h"
#include "protocol/check.h"

#include <Qsci/qsciscintilla.h>

namespace kp {

class OpenClLexer;

/// The editor of one file. It works on the file's own bytes, so what is not edited is saved as it was, whatever its
/// line ends or encoding.
class CodeEditor : public QsciScintilla, TextSteps {
    Q_OBJECT

public:
    explicit CodeEditor(OpenedFile file);

    Document& document() { return m_document; }
    /// Valid until the next edit.
    std::string_view view() const;
    std::string bytes(long start, long end) const;
    std::string bytes() const { return bytes(0, length()); }
    bool hasUnsavedText() const { return isModified() || m_document.file.lacksWork(); }
    /// In the text or in its setup.
    bool hasUnsavedChanges() const;
    /// Takes what the file now holds, as one undoable change that leaves the caret and the view where they are.
    void reload(const DiskFile& disk);

    /// Null makes it a header.
    void setSetup(std::unique_ptr<SetupDocument> setup);
    History& history() { return m_history; }
    /// These go through the document's one history, so they may change its setup.
    void undo() override;
    void redo() override;

    void goTo(const Location& where);
    void toggleComment();
    void apply(const std::vector<TextEdit>& edits);

    // Positions are Scintilla's: offsets in bytes.
    long positionOf(const Location& where) const;
    Location locationOf(long position) const;
    QRect rectOf(long position, const QWidget* ancestor) const;

    // These are in editor_marks.cpp. Each takes from its list what is about this file.
    /// Underlines the messages, and writes them under their lines.
    void markMessages(const Messages& messages);
    /// Puts the lines' loads and stores in the margin.
    void markTraffic(const std::vector<LineTraffic>& traffic);
    QString marginTipAt(const QPoint& point) const;

signals:
    /// `what` is nothing at the end of the history.
    void historyMoved(const std::optional<kp::Undone>& what, bool isRedo);
    void filesDropped(const QList<QUrl>& urls);

private:
    int undoStep() override;
    int redoStep() override;
    void endStep() override;
    void followHabitsOf(std::string_view text);
    void applyTheme();
    void styleMarks();
    bool holds(const Location& where) const;
    void underline(const Message& message);
    void fitMargin();
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    Document m_document;
    History m_history{*this};
    OpenClLexer* m_lexer;
    bool m_hasMarks = false;
    std::map<int, LineTraffic> m_traffic;
};

} // namespace kp
