#include "ui/editor/code_editor.h"

#include "ui/editor/opencl_lexer.h"
#include "ui/theme/theme.h"

#include <QKeyEvent>
#include <QMimeData>
#include <Qsci/qscicommandset.h>

namespace kp {
namespace {

constexpr int numberMargin = 0;
constexpr int foldMargin = 2;

} // namespace

CodeEditor::CodeEditor(OpenedFile file) : m_document(std::move(file.document)) {
    setObjectName("editor");
    setUtf8(true);
    m_lexer = new OpenClLexer(this);
    const std::string& text = file.text;
    followHabitsOf(text);
    setTabWidth(4);
    setAutoIndent(true);
    setBackspaceUnindents(true);
    setBraceMatching(SloppyBraceMatch);
    setCaretLineVisible(true);
    setCaretWidth(2);
    setExtraAscent(2);
    setExtraDescent(1);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setMarginLineNumbers(numberMargin, true);
    markTraffic({});
    setFolding(PlainFoldStyle, foldMargin);
    markerDefine(RightTriangle, SC_MARKNUM_FOLDER);
    for (const Qt::Key key :
         {Qt::Key_Slash, Qt::Key_Plus, Qt::Key_Minus, Qt::Key_L, Qt::Key_T}) // These are the window's.
        if (QsciCommand* command = standardCommands()->boundTo(QKeyCombination(Qt::ControlModifier, key).toCombined()))
            command->setKey(0);
    for (const QsciCommand::Command own : {QsciCommand::Undo, QsciCommand::Redo}) {
        standardCommands()->find(own)->setKey(0);
        standardCommands()->find(own)->setAlternateKey(0);
    }
    applyTheme();

    SendScintilla(SCI_APPENDTEXT, text.size(), text.data());
    SendScintilla(SCI_EMPTYUNDOBUFFER);
    setModified(false);
    fitMargin();
    m_history.setSetup(m_document.setup.get());
    connect(this, &QsciScintillaBase::SCN_MODIFIED, this, [this](int, int kind) {
        if (kind & SC_STARTACTION && kind & SC_PERFORMED_USER)
            m_history.noteTextStep();
    });
    connect(this, &QsciScintilla::linesChanged, this, &CodeEditor::fitMargin);
    connect(this, &QsciScintillaBase::SCN_ZOOM, this, &CodeEditor::fitMargin);
}

void CodeEditor::setSetup(std::unique_ptr<SetupDocument> setup) {
    m_document.setup = std::move(setup);
    m_history.setSetup(m_document.setup.get());
}

void CodeEditor::undo() {
    emit historyMoved(m_history.undo(), false);
}

void CodeEditor::redo() {
    emit historyMoved(m_history.redo(), true);
}

int CodeEditor::undoStep() {
    QsciScintilla::undo();
    return locationOf(SendScintilla(SCI_GETCURRENTPOS)).line;
}

int CodeEditor::redoStep() {
    QsciScintilla::redo();
    return locationOf(SendScintilla(SCI_GETCURRENTPOS)).line;
}

void CodeEditor::endStep() {
    beginUndoAction();
    endUndoAction();
}

void CodeEditor::followHabitsOf(std::string_view text) {
    setEolMode(containsText(text, "\r\n")                              ? EolWindows
               : containsText(text, "\r") && !containsText(text, "\n") ? EolMac
                                                                       : EolUnix);
    setIndentationsUseTabs(containsText(text, "\n\t"));
}

void CodeEditor::reload(const DiskFile& disk) {
    m_document.file = {disk.version};
    m_document.hasByteOrderMark = disk.bytes->starts_with(byteOrderMark);
    const std::string_view text = withoutByteOrderMark(*disk.bytes);
    followHabitsOf(text);
    if (const std::string old = bytes(); old != text) {
        const long start = std::mismatch(old.begin(), old.end(), text.begin(), text.end()).first - old.begin();
        const long rest =
            std::mismatch(old.rbegin(), old.rend() - start, text.rbegin(), text.rend() - start).first - old.rbegin();
        const Location caret = locationOf(SendScintilla(SCI_GETCURRENTPOS));
        const bool isCaretInChange = positionOf(caret) > start && positionOf(caret) < std::ssize(old) - rest;
        const int top = firstVisibleLine();
        SendScintilla(SCI_SETTARGETRANGE, start, std::ssize(old) - rest);
        SendScintilla(SCI_REPLACETARGET, text.size() - start - rest, text.data() + start);
        if (isCaretInChange)
            SendScintilla(SCI_SETEMPTYSELECTION,
                          SendScintilla(SCI_POSITIONBEFORE, SendScintilla(SCI_POSITIONAFTER, positionOf(caret))));
        setFirstVisibleLine(top);
    }
    setModified(false);
}

std::string_view CodeEditor::view() const {
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
            static_cast<std::size_t>(length())};
}

std::string CodeEditor::bytes(long start, long end) const {
    return std::string(view().substr(start, end - start));
}

bool CodeEditor::hasUnsavedChanges() const {
    return hasUnsavedText() || (m_document.setup && m_document.setup->isModified());
}

long CodeEditor::positionOf(const Location& where) const {
    const int line = std::clamp(where.line, 1, lines()) - 1;
    return std::min(SendScintilla(SCI_POSITIONFROMLINE, line) + std::max(0, where.column - 1),
                    SendScintilla(SCI_GETLINEENDPOSITION, line));
}

Location CodeEditor::locationOf(long position) const {
    const long line = SendScintilla(SCI_LINEFROMPOSITION, position);
    return {m_document.path, static_cast<int>(line) + 1,
            static_cast<int>(position - SendScintilla(SCI_POSITIONFROMLINE, line)) + 1};
}

QRect CodeEditor::rectOf(long position, const QWidget* ancestor) const {
    const QPoint corner(static_cast<int>(SendScintilla(SCI_POINTXFROMPOSITION, 0UL, position)),
                        static_cast<int>(SendScintilla(SCI_POINTYFROMPOSITION, 0UL, position)));
    return {viewport()->mapTo(ancestor, corner), QSize(1, textHeight(0))};
}

void CodeEditor::goTo(const Location& where) {
    ensureLineVisible(std::clamp(where.line, 1, lines()) - 1);
    SendScintilla(SCI_GOTOPOS, positionOf(where));
    setFocus();
}

void CodeEditor::toggleComment() {
    const long end = SendScintilla(SCI_GETSELECTIONEND);
    const int first = static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, SendScintilla(SCI_GETSELECTIONSTART)));
    const int last = static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, end - hasSelectedText()));
    std::vector<int> filled;
    int indent = INT_MAX;
    bool allCommented = true;
    for (int line = first; line <= last; ++line) {
        if (text(line).trimmed().isEmpty())
            continue;
        filled.push_back(line);
        indent = std::min(indent, indentation(line));
        allCommented &= text(line).trimmed().startsWith("//");
    }
    const bool hadSelection = hasSelectedText();
    beginUndoAction();
    for (const int line : filled) {
        if (allCommented)
            SendScintilla(SCI_DELETERANGE, SendScintilla(SCI_GETLINEINDENTPOSITION, line),
                          text(line).trimmed().startsWith("// ") ? 3 : 2);
        else
            SendScintilla(SCI_INSERTTEXT, SendScintilla(SCI_FINDCOLUMN, line, indent), "// ");
    }
    endUndoAction();
    if (hadSelection)
        SendScintilla(SCI_SETSEL, SendScintilla(SCI_POSITIONFROMLINE, first),
                      SendScintilla(SCI_GETLINEENDPOSITION, last));
}

void CodeEditor::apply(const std::vector<TextEdit>& edits) {
    beginUndoAction();
    for (const TextEdit& edit : edits) {
        SendScintilla(SCI_SETTARGETRANGE, positionOf(edit.start), positionOf(edit.end));
        SendScintilla(SCI_REPLACETARGET, edit.text.size(), edit.text.data());
    }
    endUndoAction();
}

void CodeEditor::applyTheme() {
    const Theme& colours = theme();
    m_lexer->applyTheme();
    setMarginsFont(codeFont());
    setMarginsBackgroundColor(colours.base);
    setMarginsForegroundColor(colours.faint);
    setFoldMarginColors(colours.base, colours.base);
    for (const int marker : {SC_MARKNUM_FOLDER, SC_MARKNUM_FOLDEROPEN}) {
        SendScintilla(SCI_MARKERDEFINE, marker, marker == SC_MARKNUM_FOLDER ? SC_MARK_ARROW : SC_MARK_ARROWDOWN);
        SendScintilla(SCI_MARKERSETFORE, marker, colours.base);
        SendScintilla(SCI_MARKERSETBACK, marker, colours.handle);
    }
    setCaretForegroundColor(colours.text);
    setCaretLineBackgroundColor(colours.currentLine);
    setSelectionBackgroundColor(colours.selection);
    resetSelectionForegroundColor();
    setMatchedBraceBackgroundColor(colours.selection);
    setMatchedBraceForegroundColor(colours.text);
    setUnmatchedBraceBackgroundColor(colours.mismatch);
    setUnmatchedBraceForegroundColor(colours.error);
    for (const int style : {STYLE_BRACELIGHT, STYLE_BRACEBAD})
        m_lexer->setFont(codeFont(), style);
    styleMarks();
}

void CodeEditor::fitMargin() {
    setMarginWidth(numberMargin, QString::number(std::max(lines(), 99)) + "00");
}

void CodeEditor::changeEvent(QEvent* event) {
    if (changesTheme(*event))
        applyTheme();
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    // Indenting goes by the styles of the text above, which are otherwise worked out only for painting.
    if (const long caret = SendScintilla(SCI_GETCURRENTPOS), styled = SendScintilla(SCI_GETENDSTYLED); styled < caret)
        SendScintilla(SCI_COLOURISE, SendScintilla(SCI_POSITIONFROMLINE, SendScintilla(SCI_LINEFROMPOSITION, styled)),
                      caret);
    // A shortcut whose command is disabled comes here, and Ctrl+. just after a run has ended must not type a dot.
    const bool isShortcut = (event->modifiers() & (Qt::ControlModifier | Qt::AltModifier)) == Qt::ControlModifier;
    QKeyEvent key(event->type(), event->key(), event->modifiers(), isShortcut ? QString() : event->text());
    QsciScintilla::keyPressEvent(&key);
    event->setAccepted(key.isAccepted());
}

bool CodeEditor::event(QEvent* event) {
    // QScintilla claims keys with no modifier, and the window's F-keys and Ctrl+Enter must pass.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if ((key->key() >= Qt::Key_F1 && key->key() <= Qt::Key_F12) || key->modifiers() & Qt::AltModifier)
            return false;
    }
    return QsciScintilla::event(event);
}

void CodeEditor::dragEnterEvent(QDragEnterEvent* event) {
    event->mimeData()->hasUrls() ? event->acceptProposedAction() : QsciScintilla::dragEnterEvent(event);
}

void CodeEditor::dragMoveEvent(QDragMoveEvent* event) {
    event->mimeData()->hasUrls() ? event->acceptProposedAction() : QsciScintilla::dragMoveEvent(event);
}

void CodeEditor::dropEvent(QDropEvent* event) {
    event->mimeData()->hasUrls() ? emit filesDropped(event->mimeData()->urls()) : QsciScintilla::dropEvent(event);
}

} // namespace kp
