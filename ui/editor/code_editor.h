#pragma once

#include "document/document.h"

#include <Qsci/qsciscintilla.h>

namespace kp {

class OpenClLexer;

/// The editor of one file. It works on the file's own bytes, so what is not edited is saved as it was, whatever its
/// line ends or encoding.
class CodeEditor : public QsciScintilla {
    Q_OBJECT

public:
    explicit CodeEditor(OpenedFile file);

    Document& document() { return m_document; }
    std::string bytes() const;
    /// In the text or in its setup.
    bool hasUnsavedChanges() const;

    void goTo(const Location& where);
    void toggleComment();
    /// Underlines the messages that are about this file, and writes them under their lines.
    void markMessages(const Messages& messages);
    void setZoom(int steps);
    /// A Scintilla position.
    long positionOf(const Location& where) const;

signals:
    void filesDropped(const QList<QUrl>& urls);

private:
    void applyTheme();
    void fitMargin();
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    Document m_document;
    OpenClLexer* m_lexer;
};

} // namespace kp
