#include "ui/editor/draft_keeper.h"

#include "base/lists.h"
#include "ui/editor/editor_tabs.h"

namespace kp {
namespace {

/// From the first change that no draft holds. It leaves most of the promised two seconds to a slow disk.
constexpr int delayMilliseconds = 500;

std::string listed(Strings names) {
    constexpr std::size_t most = 4;
    if (names.size() > most) {
        names[most - 1] = counted(names.size() - most + 1, "other file");
        names.resize(most);
    }
    const std::string last = names.back();
    names.pop_back();
    return names.empty() ? last : join(names, ", ") + " and " + last;
}

} // namespace

DraftKeeper::DraftKeeper(EditorTabs& tabs) : m_tabs(tabs) {
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &DraftKeeper::writeChanged);
    connect(&m_store, &DraftStore::found, this, &DraftKeeper::offer);
    connect(&m_store, &DraftStore::kept, this, &DraftKeeper::showProblem);
}

void DraftKeeper::changed(CodeEditor* editor) {
    if (m_isFinished || !contains(m_tabs.editors(), editor))
        return;
    m_changed.insert(editor);
    if (!m_timer.isActive())
        m_timer.start(delayMilliseconds);
}

void DraftKeeper::forget(CodeEditor* editor) {
    m_changed.erase(editor);
    if (const auto entry = m_ids.extract(editor)) {
        m_store.discard(entry.mapped());
        showProblem(entry.mapped(), {});
    }
}

void DraftKeeper::finish() {
    m_isFinished = true;
    for (CodeEditor* editor : m_tabs.editors())
        forget(editor);
}

void DraftKeeper::writeChanged() {
    if (m_store.isBusy()) // Drafts must not pile up behind a slow disk.
        return m_timer.start(delayMilliseconds / 10);
    for (CodeEditor* editor : std::exchange(m_changed, {})) {
        if (!editor->hasUnsavedChanges()) {
            forget(editor);
            continue;
        }
        if (!m_ids.contains(editor))
            m_ids[editor] = m_store.newId();
        m_store.keep(m_ids[editor], draftOf(editor->document(), editor->bytes(), editor->hasUnsavedText()));
    }
}

void DraftKeeper::showProblem(DraftStore::Id id, const std::string& problem) {
    const auto owner = std::ranges::find_if(m_ids, [id](const auto& entry) { return entry.second == id; });
    if (problem.empty() || owner == m_ids.end()) {
        if (m_failing.erase(id) > 0 && m_failing.empty())
            m_problem->hide();
        return;
    }
    if (m_failing.insert(id).second)
        m_problem->display("Unsaved changes would not survive a crash. " + problem,
                           {{"Dismiss", [this] { m_problem->hide(); }}});
    changed(owner->first); // There may be room again soon.
}

void DraftKeeper::offer(const std::map<DraftStore::Id, Draft>& drafts) {
    const auto forAll = [this, drafts](const std::function<void(DraftStore::Id, const Draft&)>& action) {
        return [this, drafts, action] {
            m_offer->hide();
            for (const auto& [id, draft] : drafts)
                action(id, draft);
        };
    };
    const auto nameOf = [](const auto& entry) { return entry.second.source.path.filename().string(); };
    m_offer->display(fmt::format("Kernelpad ended with unsaved changes to {}.", listed(mapped(drafts, nameOf))),
                     {{"Re&store", forAll([this](DraftStore::Id id, const Draft& draft) { restore(id, draft); })},
                      {"La&ter", forAll([this](DraftStore::Id id, const Draft&) { m_store.release(id); })},
                      {"Discard", forAll([this](DraftStore::Id id, const Draft&) { m_store.discard(id); })}});
}

void DraftKeeper::restore(DraftStore::Id id, Draft draft) {
    CodeEditor* open = draft.isOnDisk ? m_tabs.editorOf(draft.source.path) : nullptr;
    if (open && open->hasUnsavedChanges()) { // One file has one tab, and neither's changes may be lost.
        Path& path = draft.source.path;
        path.replace_filename(path.stem().string() + "-restored" + path.extension().string());
        draft.isOnDisk = false;
        draft.source.file = {.isBehind = true};
        open = nullptr;
    }
    const QPointer<CodeEditor> replaced = open;
    CodeEditor* editor = m_tabs.add(openDraft(std::move(draft)));
    m_ids[editor] = id; // The same draft goes on, so at no moment is there none.
    changed(editor);
    if (contains(m_tabs.editors(), replaced.data()))
        m_tabs.close(replaced);
}

} // namespace kp
