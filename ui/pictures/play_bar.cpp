#include "ui/pictures/play_bar.h"

#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace kp {

PlayBar::PlayBar()
    : m_play(makeButton("playButton", "play", "Play or pause (Ctrl+P)", [this] { emit toggleRequested(); })) {
    m_nan->setObjectName("pauseAtNaN");
    connect(m_nan, &QCheckBox::toggled, this, &PlayBar::pausesAtNaNChanged);
    m_nan->setToolTip("Pause after the first pass that leaves a NaN in a buffer");
    m_progress->setObjectName("playProgress");
    m_progress->setProperty("role", "hint");
    m_progress->setIndent(8);
    setLayout(makeRow(
        {makeButton("resetPlay", "reset", "Back to the start (Ctrl+Shift+P)", [this] { emit resetRequested(); }),
         m_play, makeButton("nextFrame", "step", "One frame (Shift+F10)", [this] { emit frameRequested(); }), m_nan,
         m_progress}));
    layout()->setContentsMargins(0, 0, 0, 0);
    setPlaying(false);
}

void PlayBar::setPlaying(bool isPlaying) {
    m_play->setIcon(icon(isPlaying ? "pause" : "play", &Theme::accent));
}

} // namespace kp
