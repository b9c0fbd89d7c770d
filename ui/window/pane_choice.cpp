#include "ui/window/pane_choice.h"

#include "ui/buffers/repaint_hold.h"

namespace kp {

void PaneChoice::enter() {
    if (const Kept& kept = source().part<Kept>(); kept.data) {
        m_panes.dataDock->choosePane(kept.data);
        m_panes.logDock->choosePane(kept.log);
    } else if (source().setup()) {
        chooseFirstResultPane();
    }
    showAndObserve(source().results(), &Results::outdated, [this] { leaveAccessesUnlessChecked(); });
    observe(source().runs(), &Runs::starting,
            [this] { holdRepaints(*m_panes.table->window(), m_panes.table->table()); });
    const Playback& playback = source().part<Playback>();
    observe(playback, &Playback::playingChanged, [&] {
        if (playback.isPlaying() && !m_panes.table->isVisible())
            m_panes.reveal(m_panes.picture);
    });
    observe(*m_panes.accesses, &AccessPane::cellChosen, [this] { m_panes.reveal(m_panes.accesses); });
}

void PaneChoice::leave() {
    if (!source().setup())
        return;
    source().part<Kept>() = {m_panes.dataDock->currentPane(), m_panes.logDock->currentPane()};
    m_hadPicture = !source().setup()->setup().picture.buffer.empty();
}

void PaneChoice::chooseFirstResultPane() {
    const bool hasPicture = !source().setup()->setup().picture.buffer.empty();
    const QWidget* shown = m_panes.dataDock->currentPane();
    if (hasPicture && shown == m_panes.table)
        m_panes.reveal(m_panes.picture);
    else if (!hasPicture && m_hadPicture && shown == m_panes.picture)
        m_panes.reveal(m_panes.table);
}

void PaneChoice::leaveAccessesUnlessChecked() {
    if (!source().results().currentCheck() && m_panes.setupDock->currentPane() == m_panes.accesses)
        m_panes.setupDock->choosePane(m_panes.setup.launch);
}

} // namespace kp
