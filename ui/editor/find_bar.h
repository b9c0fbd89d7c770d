#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QToolButton>
#include <Qsci/qsciscintilla.h>

namespace kp {

class FindBar : public QWidget {
public:
    FindBar();

    void setEditor(QsciScintilla* editor) { m_editor = editor; }
    void open(bool withReplace);
    void findNext(bool forwards);

private:
    /// Sets Scintilla's target to the first match between two positions; backwards if `from` is the greater.
    bool search(long from, long to) const;
    void findFrom(long position, bool forwards);
    void replaceTarget() const;
    void replaceOne();
    void replaceAll();
    void keyPressEvent(QKeyEvent* event) override;

    QPointer<QsciScintilla> m_editor;
    QLineEdit* m_pattern = new QLineEdit;
    QLineEdit* m_replacement = new QLineEdit;
    QWidget* m_replaceTools = new QWidget;
    QToolButton* m_matchCase;
    QToolButton* m_wholeWords;
    QLabel* m_result;
};

} // namespace kp
