#include "document/editing/history.h"

namespace kp {

void History::setSetup(SetupDocument* setup) {
    for (std::vector<Entry>* entries : {&m_done, &m_undone})
        std::erase_if(*entries, [](Entry entry) { return entry.part == Part::Setup; });
    m_setup = setup;
    if (setup)
        connect(setup, &SetupDocument::stepAdded, this, [this] {
            note(Part::Setup);
            m_text.endStep();
        });
}

void History::noteTextStep() {
    note(Part::Text);
    if (m_setup)
        m_setup->endStep();
}

void History::join(const std::function<void()>& change) {
    const std::size_t first = m_done.size();
    change();
    for (std::size_t later = first + 1; later < m_done.size(); ++later)
        m_done[later].joinsEarlier = true;
}

std::optional<Undone> History::undo() {
    std::optional<Undone> undone = move(m_done, m_undone);
    return undone && m_undone.back().joinsEarlier && !m_done.empty() ? undo() : undone;
}

std::optional<Undone> History::redo() {
    std::optional<Undone> redone = move(m_undone, m_done);
    while (!m_undone.empty() && m_undone.back().joinsEarlier)
        move(m_undone, m_done);
    return redone;
}

void History::note(Part part) {
    m_done.push_back({part});
    m_undone.clear();
}

std::optional<Undone> History::move(std::vector<Entry>& from, std::vector<Entry>& to) {
    const bool undoes = &from == &m_done;
    QUndoStack* stack = m_setup ? &m_setup->undoStack() : nullptr;
    if (!stack || !(undoes ? stack->canUndo() : stack->canRedo())) // A setup keeps only so many steps.
        std::erase_if(from, [](Entry entry) { return entry.part == Part::Setup; });
    if (from.empty())
        return std::nullopt;
    to.push_back(from.back());
    from.pop_back();
    Undone undone;
    if (to.back().part == Part::Text) {
        undone.label = QString("edit in line %1").arg(undoes ? m_text.undoStep() : m_text.redoStep());
    } else {
        const Setup before = m_setup->setup();
        undone.label = undoes ? stack->undoText() : stack->redoText();
        undoes ? stack->undo() : stack->redo();
        undone.place = placeOfChange(before, m_setup->setup());
    }
    m_text.endStep();
    if (m_setup)
        m_setup->endStep();
    return undone;
}

} // namespace kp
