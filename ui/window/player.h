#pragma once

#include "jobs/play/play_job.h"
#include "ui/window/workbench.h"

namespace kp {

/// Play and the sliders: it keeps a PlayJob going through the workbench, and hands it each edit.
class Player : public QObject {
    Q_OBJECT

public:
    Player(Panes& panes, Workbench& workbench);
    ~Player() override;

    void toggle();
    void nextFrame();
    void reset();
    bool isPlaying() const { return m_job != nullptr; }

signals:
    void playingChanged(bool isPlaying);

private:
    enum class Length { NoFrame, OneFrame, UntilPaused };

    void start(Length length);
    void letGo();
    void showFrame(const Outcome& outcome);
    void showRejection(const Outcome& outcome);
    void showEnd(const Outcome& outcome);
    void rerun();

    Panes& m_panes;
    Workbench& m_workbench;
    std::shared_ptr<PlayJob> m_job;
    int m_jobNumber = 0;
    Outcome m_paused;
    bool m_owesRerun = false;
    Length m_length = Length::UntilPaused;
    int m_frames = 0; ///< Since the rate was last shown.
    QElapsedTimer m_sinceRate;
    QElapsedTimer m_sinceTable;
    QString m_rate;
    Inbox m_inbox;
};

} // namespace kp
