#include "ui/editor/source_marks.h"

namespace kp {

void SourceMarks::enter() {
    showAndObserve(source().results(), &Results::lastRunChanged, [this] { markTraffic(); });
    observe(source().results(), &Results::outdated, [this] { markTraffic(); });
    showAndObserve(source().problems(), &Problems::changed, [this] { markProblems(); });
    // Queued, so that the messages are wrapped to the new editor's width.
    observe(
        m_tabs, &EditorTabs::editorAdded,
        [this] {
            markTraffic();
            markProblems();
        },
        Qt::QueuedConnection);
}

void SourceMarks::markProblems() {
    for (CodeEditor* editor : m_tabs.editors())
        editor->markMessages(source().problems().messages());
}

void SourceMarks::markTraffic() {
    const CheckReport* check = source().results().currentCheck();
    for (CodeEditor* editor : m_tabs.editors())
        editor->markTraffic(check ? check->lines : std::vector<LineTraffic>());
}

} // namespace kp
