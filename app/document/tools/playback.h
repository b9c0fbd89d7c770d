#pragma once

#include "document/models/source_model.h"
#include "jobs/play/play_job.h"

namespace kp {

/// Play and the sliders for one source. A frame waits until it has been drawn, so Play stands still behind another tab.
class Playback : public QObject {
    Q_OBJECT

public:
    /// The next frame may begin once the last copy of this has gone.
    using FrameHold = std::shared_ptr<void>;

    explicit Playback(SourceModel& source);
    ~Playback() override;

    void toggle();
    void nextFrame();
    void reset();
    /// After a slider or the pointer has changed the setup.
    void rerun();

    bool isPlaying() const { return m_job && m_length == Length::UntilPaused; }
    bool pausesAtNaN() const { return m_pausesAtNaN; }
    void setPausesAtNaN(bool pauses);
    /// "pass 120 · 60 fps".
    const QString& progress() const { return m_progress; }
    /// For the one who draws the frame. Null if it has been taken.
    FrameHold takeFrame() { return std::exchange(m_frame, nullptr); }

signals:
    void playingChanged();
    /// At a pace at which numbers can be read.
    void progressed();
    void pausedAtNaN(const kp::Series& series, std::uint64_t element);

private:
    enum class Length { NoFrame, OneFrame, UntilPaused };

    void start(Length length, const Outcome& from);
    void letGo();
    void setProgress(const QString& text);
    void showFrame(const Outcome& outcome);
    void takeEnd(const Outcome& outcome);

    SourceModel& m_source;
    std::shared_ptr<PlayJob> m_job;
    Length m_length = Length::UntilPaused;
    bool m_pausesAtNaN = false;
    bool m_owesRerun = false;
    FrameHold m_frame;
    QString m_progress;
    QString m_rate;
    int m_frames = 0; ///< Since the rate was last worked out.
    QElapsedTimer m_sinceRate;
    QElapsedTimer m_sinceProgress;
};

} // namespace kp
