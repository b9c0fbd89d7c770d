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
constexpr int errorIndicator = 8;
constexpr int warningIndicator = 9;
/// Above the lexer's own styles and their inactive twins.
constexpr int errorStyle = 250;
constexpr int warningStyle = 251;

QColor blended(const QColor& colour, const QColor& base, float share) {
    const auto mix = [share](float a, float b) { return a * share + b * (1 - share); };
    return QColor::fromRgbF(mix(colour.redF(), base.redF()), mix(colour.greenF(), base.greenF()),
                            mix(colour.blueF(), base.blueF()));
}

} // namespace

CodeEditor::CodeEditor(OpenedFile file) : m_document(std::move(file.document)) {
    setObjectName("editor");
    setUtf8(true);
    m_lexer = new OpenClLexer(this);
    const std::string& text = file.text;
    setEolMode(containsText(text, "\r\n")                              ? EolWindows
               : containsText(text, "\r") && !containsText(text, "\n") ? EolMac
                                                                       : EolUnix);
    setIndentationsUseTabs(containsText(text, "\n\t"));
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
    setMarginWidth(1, 0);
    setFolding(PlainFoldStyle, foldMargin);
    markerDefine(RightTriangle, SC_MARKNUM_FOLDER);
    setAnnotationDisplay(AnnotationIndented);
    for (const int indicator : {errorIndicator, warningIndicator})
        indicatorDefine(SquigglePixmapIndicator, indicator);
    for (const int key : {Qt::Key_Slash, Qt::Key_Plus, Qt::Key_Minus, Qt::Key_L, Qt::Key_T}) // These are the window's.
        if (QsciCommand* command = standardCommands()->boundTo(key | Qt::ControlModifier))
            command->setKey(0);
    applyTheme();

    SendScintilla(SCI_APPENDTEXT, text.size(), text.data());
    SendScintilla(SCI_EMPTYUNDOBUFFER);
    setModified(false);
    fitMargin();
    connect(this, &QsciScintilla::linesChanged, this, &CodeEditor::fitMargin);
    connect(this, &QsciScintillaBase::SCN_ZOOM, this, &CodeEditor::fitMargin);
}

std::string CodeEditor::bytes() const {
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
            static_cast<std::size_t>(length())};
}

bool CodeEditor::hasUnsavedChanges() const {
    return isModified() || (m_document.setup && m_document.setup->isModified());
}

long CodeEditor::positionOf(const Location& where) const {
    const int line = std::clamp(where.line, 1, lines()) - 1;
    return std::min(SendScintilla(SCI_POSITIONFROMLINE, line) + std::max(0, where.column - 1),
                    SendScintilla(SCI_GETLINEENDPOSITION, line));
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

void CodeEditor::markMessages(const Messages& messages) {
    clearAnnotations();
    for (const int indicator : {errorIndicator, warningIndicator}) {
        SendScintilla(SCI_SETINDICATORCURRENT, indicator);
        SendScintilla(SCI_INDICATORCLEARRANGE, 0, length());
    }
    std::map<int, std::pair<QStringList, bool>> notes;
    for (const Message& message : messages) {
        if (message.severity == Severity::Note || message.where.line == 0 ||
            resolvedPath(message.where.file) != m_document.path)
            continue;
        const bool isError = message.severity == Severity::Error;
        const int line = std::clamp(message.where.line, 1, lines()) - 1;
        const long lineEnd = SendScintilla(SCI_GETLINEENDPOSITION, line);
        long start =
            message.where.column > 0 ? positionOf(message.where) : SendScintilla(SCI_GETLINEINDENTPOSITION, line);
        const long end = message.where.column > 0
                             ? std::min(lineEnd, std::max(start + 1, SendScintilla(SCI_WORDENDPOSITION, start, 1)))
                             : lineEnd;
        start = std::max(0L, std::min(start, end - 1));
        SendScintilla(SCI_SETINDICATORCURRENT, isError ? errorIndicator : warningIndicator);
        SendScintilla(SCI_INDICATORFILLRANGE, start, end - start);
        if (auto& [texts, hasError] = notes[line]; texts.size() < 3) {
            texts << QString::fromStdString(message.text);
            hasError |= isError;
        }
    }
    for (const auto& [line, note] : notes)
        annotate(line, note.first.join('\n'), note.second ? errorStyle : warningStyle);
}

void CodeEditor::setZoom(int steps) {
    zoomTo(steps);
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
    for (const auto& [indicator, style, colour] : {std::tuple(errorIndicator, errorStyle, colours.error),
                                                   std::tuple(warningIndicator, warningStyle, colours.warning)}) {
        setIndicatorForegroundColor(colour, indicator);
        m_lexer->setFont(font(), style);
        SendScintilla(SCI_STYLESETFORE, style, colour);
        SendScintilla(SCI_STYLESETBACK, style, blended(colour, colours.base, 0.08F));
    }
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
    QsciScintilla::keyPressEvent(event);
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
