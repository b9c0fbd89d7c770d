#include "ui/editor/code_assist.h"

#include "document/qt_text.h"
#include "language/call_tip.h"
#include "setup/program_source.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

#include <QKeyEvent>
#include <QMenu>
#include <QToolTip>
#include <Qsci/qscilexercpp.h>

namespace kp {
namespace {

using Sci = QsciScintilla;

constexpr Seconds patience{5};

long caretOf(const CodeEditor& editor) {
    return editor.SendScintilla(Sci::SCI_GETCURRENTPOS);
}

long wordStartOf(const CodeEditor& editor) {
    return editor.SendScintilla(Sci::SCI_WORDSTARTPOSITION, caretOf(editor), 1);
}

bool isInCode(const CodeEditor& editor, long position) {
    editor.SendScintilla(Sci::SCI_COLOURISE,
                         editor.SendScintilla(Sci::SCI_POSITIONFROMLINE, editor.locationOf(position).line - 1),
                         position + 1);
    using Lexer = QsciLexerCPP;
    return !QList<long>{Lexer::Comment,
                        Lexer::CommentLine,
                        Lexer::CommentDoc,
                        Lexer::CommentLineDoc,
                        Lexer::DoubleQuotedString,
                        Lexer::SingleQuotedString,
                        Lexer::UnclosedString,
                        Lexer::Number,
                        Lexer::PreProcessor}
                .contains(editor.SendScintilla(Sci::SCI_GETSTYLEAT, position));
}

QString code(std::string_view text) {
    return QString("<span style='font-family:\"%1\"; white-space:pre-wrap'>%2</span>")
        .arg(codeFont().family(), qs(text).toHtmlEscaped());
}

QString remark(std::string_view text) {
    return text.empty()
               ? ""
               : QString("<br><span style='color:%1'>%2</span>").arg(theme().dim.name(), qs(text).toHtmlEscaped());
}

} // namespace

CodeAssist::CodeAssist(EditorTabs& editors)
    : m_editors(editors), m_list(new CompletionList(editors.window())), m_callTip(new QLabel(editors.window())),
      m_kernels(makeButton("kernelList", {}, "Go to a kernel (Ctrl+K)", [this] { offerKernels(); })) {
    m_callTip->setObjectName("callTip");
    m_callTip->setProperty("role", "bubble");
    m_callTip->setMargin(4);
    m_callTip->hide();
    m_kernels->setText("Kernels ▾");
    editors.setCornerWidget(m_kernels);
    connect(m_list, &CompletionList::chosen, this, &CodeAssist::insert);
    connect(&editors, &EditorTabs::editorAdded, this, &CodeAssist::attach);
}

void CodeAssist::attach(CodeEditor* editor) {
    if (isSetupPath(editor->document().path))
        return;
    editor->installEventFilter(this);
    editor->viewport()->installEventFilter(this);
    connect(editor, &Sci::SCN_CHARADDED, this, &CodeAssist::typed);
    connect(editor, &Sci::cursorPositionChanged, this, &CodeAssist::followCaret);
    connect(editor, &Sci::SCN_PAINTED, this, &CodeAssist::placeBubbles, Qt::QueuedConnection); // Messages move lines.
}

void CodeAssist::ask(JobTracker& jobs, long position, const Question& question) {
    if (!source().setup())
        return;
    if (!m_analyser)
        m_analyser.emplace();
    // If it fails there is simply no help; the diagnostics say what is wrong with the source.
    jobs.start([this, question, project = source().project(), where = m_editors.current()->locationOf(position),
                device = source().runs().device()](const Job& job) {
        return question(*m_analyser, pointIn(programSourceOf(project), device, where), job.stop);
    });
}

void CodeAssist::typed(int character) {
    const CodeEditor& editor = *m_editors.current();
    const long caret = caretOf(editor);
    const long start = wordStartOf(editor);
    const std::string before = editor.bytes(std::max(0L, start - 2), start);
    const bool isMember = before.ends_with('.') || before.ends_with("->");
    followCaret();
    if (!isInCode(editor, caret - 1))
        return;
    if (character == '(' || character == ',' || character == ')')
        showCallTip();
    else if (start != m_wordStart && (isMember || caret - start >= 2))
        complete();
}

void CodeAssist::complete() {
    m_wordStart = wordStartOf(*m_editors.current());
    ask(m_completions, caretOf(*m_editors.current()),
        [this](AnalyserClient& analyser, const SourcePoint& point, const std::stop_token& stop) -> Delivery {
            return [this, completions = analyser.ask(Complete{point}, patience, stop)] {
                m_list->offer(completions);
                followCaret();
            };
        });
}

void CodeAssist::followCaret() {
    const CodeEditor& editor = *m_editors.current();
    if (m_wordStart >= 0 && wordStartOf(editor) != m_wordStart) {
        m_wordStart = -1;
        m_completions.drop();
        m_list->hide();
    }
    if (m_list->isVisible())
        m_list->narrow(qs(editor.bytes(m_wordStart, caretOf(editor))));
    if (m_callTip->isVisible())
        showCallTip();
    placeBubbles();
}

void CodeAssist::insert(const QString& name) {
    CodeEditor& editor = *m_editors.current();
    m_list->hide();
    editor.SendScintilla(Sci::SCI_SETSEL, m_wordStart, caretOf(editor));
    editor.replaceSelectedText(name);
}

void CodeAssist::showCallTip() {
    constexpr long reach = 2000;
    const CodeEditor& editor = *m_editors.current();
    const long start = editor.SendScintilla(Sci::SCI_POSITIONFROMLINE,
                                            editor.locationOf(std::max(0L, caretOf(editor) - reach)).line - 1);
    const std::optional<CallTip> tip = callTipAt(editor.bytes(start, caretOf(editor)), source().analysis()->functions);
    m_callTip->setVisible(tip.has_value());
    if (!tip)
        return;
    const std::string_view signature = tip->signature;
    m_callTip->setText(code(signature.substr(0, tip->parameterStart)) + "<b>" +
                       code(signature.substr(tip->parameterStart, tip->parameterEnd - tip->parameterStart)) + "</b>" +
                       code(signature.substr(tip->parameterEnd)) + remark(tip->description));
    m_callTip->adjustSize();
    m_callStart = start + static_cast<long>(tip->nameOffset);
    m_callTip->raise();
    placeBubbles();
}

void CodeAssist::placeBubbles() {
    const QWidget* window = m_editors.window();
    if (m_list->isVisible())
        m_list->placeAt(m_editors.current()->rectOf(m_wordStart, window));
    if (m_callTip->isVisible()) {
        const QRect name = m_editors.current()->rectOf(m_callStart, window);
        m_callTip->move(std::max(0, std::min(name.left(), window->width() - m_callTip->width())),
                        name.top() - m_callTip->height());
    }
}

void CodeAssist::hover(const QPoint& point) {
    CodeEditor* editor = m_editors.current();
    const long position = editor->SendScintilla(Sci::SCI_CHARPOSITIONFROMPOINTCLOSE, point.x(), point.y());
    if (position < 0)
        return QToolTip::showText(editor->viewport()->mapToGlobal(point), plainTip(editor->marginTipAt(point)), editor);
    ask(m_hovers, position,
        [place = editor->viewport()->mapToGlobal(point)](AnalyserClient& analyser, const SourcePoint& at,
                                                         const std::stop_token& stop) -> Delivery {
            return [place, symbol = analyser.ask(FindSymbol{at}, patience, stop)] {
                QToolTip::showText(place, symbol ? "<p style='white-space:pre'>" + code(symbol->declaration) +
                                                       remark(symbol->description) + "</p>"
                                                 : QString());
            };
        });
}

void CodeAssist::goToDefinition() {
    ask(m_definitions, caretOf(*m_editors.current()),
        [this](AnalyserClient& analyser, const SourcePoint& point, const std::stop_token& stop) -> Delivery {
            return [this, symbol = analyser.ask(FindSymbol{point}, patience, stop)] {
                if (symbol && symbol->definition.line > 0)
                    emit placeChosen(symbol->definition);
            };
        });
}

void CodeAssist::offerKernels() {
    auto* menu = new QMenu(m_kernels);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Signature& kernel : source().analysis()->kernels)
        menu->addAction(qs(kernel.name), this,
                        [this, where = Location{kernel.file, kernel.line}] { emit placeChosen(where); });
    if (menu->isEmpty())
        menu->addAction("No kernel yet")->setEnabled(false);
    menu->popup(m_kernels->mapToGlobal(m_kernels->rect().bottomLeft()));
}

void CodeAssist::dismiss() {
    m_completions.drop();
    m_list->hide();
    m_callTip->hide();
}

bool CodeAssist::eventFilter(QObject*, QEvent* event) {
    switch (event->type()) {
    case QEvent::KeyPress:
        m_hovers.drop();
        if (m_list->handle(*static_cast<QKeyEvent*>(event)))
            return true;
        if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
            dismiss();
        break;
    case QEvent::ToolTip: hover(static_cast<QHelpEvent*>(event)->pos()); return true;
    case QEvent::MouseButtonRelease:
        if (static_cast<QMouseEvent*>(event)->modifiers() == Qt::ControlModifier)
            goToDefinition();
        break;
    case QEvent::Leave: m_hovers.drop(); break;
    case QEvent::FocusOut:
    case QEvent::Hide:
    case QEvent::Wheel:
    case QEvent::MouseButtonPress: dismiss(); break;
    default: break;
    }
    return false;
}

} // namespace kp
