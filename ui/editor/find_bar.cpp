#include "ui/editor/find_bar.h"

#include "ui/widgets/parts.h"

#include <QKeyEvent>

namespace kp {

using Sci = QsciScintilla;

FindBar::FindBar() : m_result(makeLabel("hint", "findResult")) {
    const auto searchAgain = [this] {
        if (m_editor)
            findFrom(m_editor->SendScintilla(Sci::SCI_GETSELECTIONSTART), true);
    };
    const auto toggle = [&](const QString& name, const QString& text, const QString& tip) {
        QToolButton* button = makeButton(name, {}, tip, searchAgain);
        button->setText(text);
        button->setCheckable(true);
        return button;
    };
    m_matchCase = toggle("matchCase", "Aa", "Match case");
    m_wholeWords = toggle("wholeWords", "Word", "Whole words only");
    m_pattern->setObjectName("findPattern");
    m_pattern->setPlaceholderText("Find");
    m_replacement->setObjectName("findReplacement");
    m_replacement->setPlaceholderText("Replace with");
    for (QLineEdit* field : {m_pattern, m_replacement})
        field->setFixedWidth(220);
    m_replaceTools->setLayout(
        makeRow({m_replacement, makeButton("replaceOne", {}, "Replace", [this] { replaceOne(); }),
                 makeButton("replaceAll", {}, "Replace all", [this] { replaceAll(); }), nullptr}));
    m_replaceTools->layout()->setContentsMargins(6, 0, 6, 4);
    QHBoxLayout* row =
        makeRow({m_pattern, makeButton("findPrevious", "up", "Previous (Shift+F3)", [this] { findNext(false); }),
                 makeButton("findNext", "down", "Next (F3)", [this] { findNext(true); }), m_matchCase, m_wholeWords,
                 m_result, makeButton("closeFind", "close", "Close (Esc)", [this] { hide(); })});
    row->setStretchFactor(m_result, 1);
    QVBoxLayout* column = makeColumn(this);
    column->addLayout(row);
    column->addWidget(m_replaceTools);
    connect(m_pattern, &QLineEdit::textEdited, this, searchAgain);
    hide();
}

void FindBar::open(bool withReplace) {
    if (m_editor && m_editor->hasSelectedText() && !m_editor->selectedText().contains('\n'))
        m_pattern->setText(m_editor->selectedText());
    m_replaceTools->setVisible(withReplace);
    m_result->clear();
    show();
    m_pattern->setFocus();
    m_pattern->selectAll();
}

bool FindBar::search(long from, long to) const {
    const QByteArray pattern = m_pattern->text().toUtf8();
    m_editor->SendScintilla(Sci::SCI_SETSEARCHFLAGS, (m_matchCase->isChecked() ? Sci::SCFIND_MATCHCASE : 0) |
                                                         (m_wholeWords->isChecked() ? Sci::SCFIND_WHOLEWORD : 0));
    m_editor->SendScintilla(Sci::SCI_SETTARGETRANGE, from, to);
    return !pattern.isEmpty() &&
           m_editor->SendScintilla(Sci::SCI_SEARCHINTARGET, pattern.size(), pattern.constData()) >= 0;
}

void FindBar::findFrom(long position, bool forwards) {
    const long end = forwards ? m_editor->length() : 0;
    const bool found = search(position, end) || search(m_editor->length() - end, end);
    m_result->setText(found || m_pattern->text().isEmpty() ? "" : "Not found");
    if (!found)
        return;
    const long start = m_editor->SendScintilla(Sci::SCI_GETTARGETSTART);
    m_editor->ensureLineVisible(static_cast<int>(m_editor->SendScintilla(Sci::SCI_LINEFROMPOSITION, start)));
    m_editor->SendScintilla(Sci::SCI_SETSEL, start, m_editor->SendScintilla(Sci::SCI_GETTARGETEND));
}

void FindBar::findNext(bool forwards) {
    if (m_editor)
        findFrom(m_editor->SendScintilla(forwards ? Sci::SCI_GETSELECTIONEND : Sci::SCI_GETSELECTIONSTART), forwards);
}

void FindBar::replaceTarget() const {
    const QByteArray replacement = m_replacement->text().toUtf8();
    m_editor->SendScintilla(Sci::SCI_REPLACETARGET, replacement.size(), replacement.constData());
}

void FindBar::replaceOne() {
    if (!m_editor)
        return;
    const bool selectionMatches =
        search(m_editor->SendScintilla(Sci::SCI_GETSELECTIONSTART), m_editor->SendScintilla(Sci::SCI_GETSELECTIONEND));
    if (selectionMatches)
        replaceTarget();
    findFrom(m_editor->SendScintilla(selectionMatches ? Sci::SCI_GETTARGETEND : Sci::SCI_GETSELECTIONSTART), true);
}

void FindBar::replaceAll() {
    if (!m_editor)
        return;
    int count = 0;
    m_editor->beginUndoAction();
    for (long from = 0; search(from, m_editor->length());
         from = m_editor->SendScintilla(Sci::SCI_GETTARGETEND), ++count)
        replaceTarget();
    m_editor->endUndoAction();
    m_result->setText(QString("%1 replaced").arg(count));
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        hide();
        if (m_editor)
            m_editor->setFocus();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        m_replacement->hasFocus() ? replaceOne() : findNext(!(event->modifiers() & Qt::ShiftModifier));
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace kp
