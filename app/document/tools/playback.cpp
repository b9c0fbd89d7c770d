#include "document/tools/playback.h"

#include "document/models/run_notice.h"
#include "document/qt_text.h"

namespace kp {

Playback::Playback(SourceModel& source) : m_source(source) {
    connect(&source.runs(), &Runs::starting, this, [this] {
        letGo();
        setProgress({});
    });
    connect(&source.runs(), &Runs::runningChanged, this, [this] {
        if (m_source.runs().isRunning())
            return;
        letGo();
        if (std::exchange(m_owesRerun, false))
            rerun();
    });
    connect(&source, &SourceModel::stopping, this, [this] { m_owesRerun = false; });
    connect(&source, &SourceModel::analysed, this, [this] {
        if (m_job)
            m_job->offer({m_source.project(), m_source.revision()});
    });
}

Playback::~Playback() {
    if (m_job)
        m_job->pause();
}

void Playback::toggle() {
    m_job ? m_job->pause()
          : m_source.whenDevicesAreListed([this] { start(Length::UntilPaused, m_source.runs().paused()); });
}

void Playback::nextFrame() {
    m_job ? m_job->pause()
          : m_source.whenDevicesAreListed([this] { start(Length::OneFrame, m_source.runs().paused()); });
}

void Playback::reset() {
    m_job ? m_job->restart() : m_source.whenDevicesAreListed([this] { start(Length::NoFrame, {}); });
}

void Playback::setPausesAtNaN(bool pauses) {
    m_pausesAtNaN = pauses;
    if (m_job)
        m_job->setPausesAtNaN(pauses);
}

void Playback::start(Length length, const Outcome& from) {
    const auto job = std::make_shared<PlayJob>(from.status == Status::Ok ? from : Outcome());
    job->onlyResets = length == Length::NoFrame;
    job->setPausesAtNaN(m_pausesAtNaN);
    if (length == Length::OneFrame)
        job->pause();
    const auto work = [this, job](RunContext& context) {
        const auto rejected = [&](const Outcome& outcome) {
            context.job.report([this, error = firstErrorLine(outcome)] {
                m_source.say("Playing the last version that worked. " + error, Mood::Bad);
            });
        };
        const auto framed = [&](const Outcome& outcome) {
            context.job.report([this, job, outcome] { job == m_job ? showFrame(outcome) : void(); });
        };
        return job->play(context.analyser, context.device, context.project, context.revision, context.options,
                         {rejected, framed});
    };
    const auto ended = [this, job](const Outcome& outcome) { job == m_job ? takeEnd(outcome) : void(); };
    if (!m_source.runs().start(
            {.work = work,
             .underWay = "Playing" + m_source.runs().onDevice() + ". Edits take effect as you make them.",
             .followsEdits = true,
             .ended = ended}))
        return;
    m_job = job;
    m_length = length;
    m_frames = 0;
    m_rate.clear();
    m_sinceRate.invalidate();
    m_sinceProgress.start();
    emit playingChanged();
}

void Playback::letGo() {
    if (!m_job)
        return;
    std::exchange(m_job, nullptr)->pause();
    m_frame = nullptr;
    emit playingChanged();
}

void Playback::setProgress(const QString& text) {
    m_progress = text;
    emit progressed();
}

void Playback::showFrame(const Outcome& outcome) {
    m_frame = FrameHold(m_job.get(), [job = m_job](void*) { job->release(); });
    m_source.results().setValues(outcome, Results::State::Playing);

    constexpr int ratePeriod = 500;
    constexpr int progressPeriod = 100;
    ++m_frames;
    if (!m_sinceRate.isValid() || m_sinceRate.elapsed() >= ratePeriod) {
        if (m_sinceRate.isValid())
            m_rate =
                QString(" · %1 fps")
                    .arg(1000.0 * m_frames / static_cast<double>(m_sinceRate.elapsed()), 0, 'f', m_frames < 5 ? 1 : 0);
        m_frames = 0;
        m_sinceRate.start();
    }
    if (!m_source.isInFront()) // The wait that follows is no part of the rate.
        m_sinceRate.invalidate();
    if (m_sinceProgress.elapsed() < progressPeriod)
        return;
    m_sinceProgress.start();
    setProgress(QString("pass %1").arg(outcome.run->frame.passes) + m_rate);
}

void Playback::takeEnd(const Outcome& outcome) {
    if (!outcome.run)
        return;
    if (outcome.status == Status::Ok && std::ranges::none_of(outcome.plan->steps, isLoop))
        return m_source.say(
            "It ran once, as there is no loop to play. Under Loop in the Launch pane, give a step a Repeat.",
            Mood::Quiet);
    const FrameResult& frame = outcome.run->frame;
    setProgress(QString("pass %1").arg(frame.passes));
    if (frame.nan) {
        emit pausedAtNaN({frame.nan->buffer, Role::Present}, frame.nan->element);
        m_source.say(qs(fmt::format("Pass {} left the first NaN, in {}[{}]. The table is at that cell.", frame.passes,
                                    outcome.plan->buffers[frame.nan->buffer].name, frame.nan->element)),
                     Mood::Bad);
    } else if (m_source.runs().paused().run && outcome.status == Status::Ok) {
        m_source.say("Paused. Ctrl+P plays on; Shift+F10 does one frame.", Mood::Quiet);
    }
}

void Playback::rerun() {
    // What has been played so far is kept, and the change counts from the next frame.
    if (m_job || m_source.runs().paused().run)
        return;
    m_owesRerun = m_source.runs().isRunning();
    if (!m_owesRerun)
        m_source.runs().run();
}

} // namespace kp
