#pragma once

#include "document/files/draft_store.h"
#include "ui/editor/code_editor.h"
#include "ui/editor/notice_bar.h"

#include <QTimer>

#include <set>

namespace kp {

class EditorTabs;

/// Keeps a draft of each open file that has unsaved changes, and offers those that an earlier window left behind.
class DraftKeeper : public QObject {
public:
    explicit DraftKeeper(EditorTabs& tabs);

    QWidget* offerBar() const { return m_offer; }
    QWidget* problemBar() const { return m_problem; }
    /// The editor's text, its setup or its file may have changed.
    void changed(CodeEditor* editor);
    void forget(CodeEditor* editor);
    /// The user has saved or given up all changes, and the window is closing.
    void finish();

private:
    void writeChanged();
    void showProblem(DraftStore::Id id, const std::string& problem);
    void offer(const std::map<DraftStore::Id, Draft>& drafts);
    void restore(DraftStore::Id id, Draft draft);

    EditorTabs& m_tabs;
    NoticeBar* m_offer = new NoticeBar("recoveryOffer", &Theme::selection);
    NoticeBar* m_problem = new NoticeBar("recoveryProblem", &Theme::mismatch);
    std::map<CodeEditor*, DraftStore::Id> m_ids;
    std::set<CodeEditor*> m_changed;
    std::set<DraftStore::Id> m_failing;
    bool m_isFinished = false;
    QTimer m_timer;
    DraftStore m_store;
};

} // namespace kp
