#pragma once

#include <QCheckBox>
#include <QLabel>
#include <QToolButton>

namespace kp {

/// The buttons that play a looping setup, and how far and how fast it has played.
class PlayBar : public QWidget {
    Q_OBJECT

public:
    PlayBar();

    void setPlaying(bool isPlaying);
    void setProgress(const QString& text) { m_progress->setText(text); }
    void setPausesAtNaN(bool pauses) { m_nan->setChecked(pauses); }

signals:
    void resetRequested();
    void toggleRequested();
    void frameRequested();
    void pausesAtNaNChanged(bool pauses);

private:
    QToolButton* m_play;
    QCheckBox* m_nan = new QCheckBox("Pause at NaN");
    QLabel* m_progress = new QLabel;
};

} // namespace kp
