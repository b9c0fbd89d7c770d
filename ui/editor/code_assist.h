#pragma once

#include "jobs/run/inspect.h"
#include "ui/editor/completion_list.h"
#include "ui/editor/editor_tabs.h"

namespace kp {

/// Completion, call tips, hover, definitions and the list of kernels, for whichever editor is in front. Clang is asked
/// on another thread, and in another process than the diagnostics, so that neither waits for the other.
class CodeAssist : public QObject {
    Q_OBJECT

public:
    explicit CodeAssist(EditorTabs& editors);

    void complete();
    void goToDefinition();
    void offerKernels();

signals:
    void placeChosen(const kp::Location& where);

private:
    using Question = std::function<Delivery(AnalyserClient&, const SourcePoint&, const std::stop_token&)>;

    void attach(CodeEditor* editor);
    /// Asks about a position in the current editor. An answer that comes after a newer question is dropped.
    void ask(JobTracker& jobs, long position, const Question& question);
    SourceModel& source() const { return m_editors.workbench().front(); }
    void typed(int character);
    void followCaret();
    void insert(const QString& name);
    void showCallTip();
    void placeBubbles();
    void hover(const QPoint& point);
    void dismiss();
    bool eventFilter(QObject* watched, QEvent* event) override;

    EditorTabs& m_editors;
    CompletionList* m_list;
    QLabel* m_callTip;
    QToolButton* m_kernels;
    long m_wordStart = -1; ///< Of the word that is being completed.
    long m_callStart = 0;
    std::optional<AnalyserClient> m_analyser; ///< Started by the first keystroke, not with the window.
    JobThread m_thread;
    JobTracker m_completions{m_thread};
    JobTracker m_hovers{m_thread};
    JobTracker m_definitions{m_thread};
};

} // namespace kp
