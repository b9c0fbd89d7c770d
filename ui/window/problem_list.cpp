#include "ui/window/problem_list.h"

namespace kp {

ProblemList::ProblemList(Panes& panes) : m_panes(panes) {
    // New errors wait, since a half-typed line always has some.
    m_longPause.setInterval(600);
    m_longPause.setSingleShot(true);
    m_longPause.callOnTimeout([this] {
        if (m_isAnalysed && !m_isCurrent)
            show({});
    });
}

void ProblemList::reset() {
    m_fromClang.clear();
    m_isAnalysed = false;
    show({});
}

void ProblemList::outdate(bool isTyping) {
    m_isAnalysed = m_isCurrent = false;
    if (isTyping)
        m_longPause.start();
}

void ProblemList::note(Messages fromClang) {
    m_fromClang = std::move(fromClang);
    offerDefines(m_fromClang);
    m_isAnalysed = true;
}

void ProblemList::showWhenCalm() {
    if (!m_longPause.isActive() || !hasErrors(m_fromClang))
        show({});
}

void ProblemList::show(Messages fromDevice) {
    CodeEditor* source = m_panes.editors->source();
    const SetupDocument* setup = source ? source->document().setup.get() : nullptr;
    std::erase_if(fromDevice, [&](const Message& message) {
        return message.where.line == 0 || (setup && message.where.file == setup->path());
    });
    m_shown = mergeDiagnostics(m_fromClang, fromDevice);
    m_isCurrent = true;
    for (CodeEditor* editor : m_panes.editors->editors())
        editor->markMessages(m_shown);
    m_panes.problems->displayMessages(m_shown, m_shown.empty() ? "No problems in the source." : "");
    const auto count = m_shown.size() - std::ranges::count(m_shown, Severity::Note, &Message::severity);
    m_panes.logDock->setPaneTitle(m_panes.problems, count == 0 ? "Problems" : QString("Problems (%1)").arg(count));
}

std::optional<Fix> ProblemList::fixAtCaret() const {
    const CodeEditor& editor = *m_panes.editors->current();
    const Location caret = editor.locationOf(editor.SendScintilla(QsciScintilla::SCI_GETCURRENTPOS));
    for (const Message& problem : m_shown)
        if (problem.where.line == caret.line && resolvedPath(problem.where.file) == caret.file &&
            !problem.fixes.empty())
            return problem.fixes.front();
    return std::nullopt;
}

} // namespace kp
