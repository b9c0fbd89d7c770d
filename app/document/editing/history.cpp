#include "document/editing/history.h"

namespace kp {

void History::setSetup(SetupDocument* setup) {
    for (std::vector<Part>* parts : {&m_done, &m_undone})
        std::erase(*parts, Part::Setup);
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

void History::note(Part part) {
    m_done.push_back(part);
    m_undone.clear();
}

std::optional<Undone> History::move(std::vector<Part>& from, std::vector<Part>& to) {
    const bool undoes = &from == &m_done;
    QUndoStack* stack = m_setup ? &m_setup->undoStack() : nullptr;
    if (!stack || !(undoes ? stack->canUndo() : stack->canRedo())) // A setup keeps only so many steps.
        std::erase(from, Part::Setup);
    if (from.empty())
        return std::nullopt;
    to.push_back(from.back());
    from.pop_back();
    Undone undone;
    if (to.back() == Part::Text) {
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
