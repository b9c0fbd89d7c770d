#pragma once

#include "base/worker.h"
#include "document/inbox.h"
#include "jobs/run/inspect.h"
#include "ui/editor/completion_list.h"
#include "ui/editor/editor_tabs.h"

namespace kp {

/// Completion, call tips, hover, definitions and the list of kernels, for whichever editor is in front. Clang is asked
/// on another thread, and in another process than the diagnostics, so that neither waits for the other.
class CodeAssist : public QObject {
    Q_OBJECT

public:
    CodeAssist(EditorTabs& editors, std::function<const DeviceLink*()> device);
    ~CodeAssist() override;

    void setAnalysis(std::shared_ptr<const Analysis> analysis) { m_analysis = std::move(analysis); }
    void complete();
    void goToDefinition();
    void offerKernels();

signals:
    void placeChosen(const kp::Location& where);

private:
    enum Question { Completing = 1, Hovering, Defining };
    using Delivery = std::function<void()>;

    void attach(CodeEditor* editor);
    /// Asks about a position in the current editor. An answer that comes after a newer question is dropped.
    void ask(Question question, long position,
             const std::function<Delivery(AnalyserClient&, const SourcePoint&)>& work);
    void typed(int character);
    void followCaret();
    void insert(const QString& name);
    void showCallTip();
    void placeBubbles();
    void hover(const QPoint& point);
    void dismiss();
    bool eventFilter(QObject* watched, QEvent* event) override;

    EditorTabs& m_editors;
    std::function<const DeviceLink*()> m_device;
    std::shared_ptr<const Analysis> m_analysis = std::make_shared<Analysis>();
    CompletionList* m_list;
    QLabel* m_callTip;
    QToolButton* m_kernels;
    long m_wordStart = -1; ///< Of the word that is being completed.
    long m_callStart = 0;
    std::map<Question, int> m_numbers;
    Inbox m_inbox;
    std::optional<AnalyserClient> m_analyser; ///< Started by the first keystroke, not with the window.
    Worker m_worker;
};

} // namespace kp
