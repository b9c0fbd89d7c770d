#include "ui/window/player.h"

namespace kp {

Player::Player(Panes& panes, Workbench& workbench) : m_panes(panes), m_workbench(workbench) {
    const PlayBar* bar = &panes.picture->playBar();
    connect(bar, &PlayBar::toggleRequested, this, &Player::toggle);
    connect(bar, &PlayBar::frameRequested, this, &Player::nextFrame);
    connect(bar, &PlayBar::resetRequested, this, &Player::reset);
    connect(bar, &PlayBar::pausesAtNaNChanged, this, [this](bool pauses) {
        if (m_job)
            m_job->setPausesAtNaN(pauses);
    });
    connect(this, &Player::playingChanged, bar, &PlayBar::setPlaying);
    connect(panes.picture, &PicturePane::steered, this, &Player::rerun);

    connect(&workbench, &Workbench::superseded, this, [this] {
        letGo();
        m_paused = {};
        m_panes.picture->playBar().setProgress({});
    });
    connect(&workbench, &Workbench::stopRequested, this, [this] { m_owesRerun = false; });
    connect(&workbench, &Workbench::finished, this, &Player::showEnd);
    connect(&workbench, &Workbench::analysed, this, [this] {
        if (const std::optional<Project> project = m_job ? m_panes.editors->project() : std::nullopt)
            m_job->offer({*project, m_workbench.revision()});
    });
    connect(&workbench, &Workbench::runningChanged, this, [this] {
        if (m_workbench.isRunning())
            return;
        letGo();
        if (std::exchange(m_owesRerun, false))
            rerun();
    });
}

Player::~Player() {
    if (m_job)
        m_job->pause();
}

void Player::toggle() {
    m_job ? m_job->pause() : start(Length::UntilPaused);
}

void Player::nextFrame() {
    m_job ? m_job->pause() : start(Length::OneFrame);
}

void Player::reset() {
    if (m_job)
        return m_job->restart();
    m_paused = {};
    start(Length::NoFrame);
}

void Player::start(Length length) {
    if (!m_workbench.device())
        return m_workbench.run(); // It says why there is none.
    const Outcome paused = m_paused;
    const int number = ++m_jobNumber;
    const auto tell = [=, this, inbox = m_inbox.address()](void (Player::*show)(const Outcome&)) {
        return [=, this](const Outcome& outcome) {
            inbox.send([=, this] {
                if (m_job && number == m_jobNumber)
                    (this->*show)(outcome);
            });
        };
    };
    const auto job =
        std::make_shared<PlayJob>(paused, PlayJob::Listener{tell(&Player::showRejection), tell(&Player::showFrame)});
    job->onlyResets = length == Length::NoFrame;
    job->setPausesAtNaN(m_panes.picture->playBar().pausesAtNaN());
    if (length == Length::OneFrame)
        job->pause();
    m_workbench.start(
        [job](RunController::Context& context) {
            return job->play(context.analyser, context.device, context.project, context.revision, context.options);
        },
        Workbench::Activity::Play);
    if (!m_workbench.isRunning())
        return;
    m_job = job;
    m_length = length;
    m_frames = 0;
    m_rate.clear();
    m_sinceRate.invalidate();
    m_sinceTable.start();
    if (length == Length::UntilPaused && !m_panes.table->isVisible())
        m_panes.reveal(m_panes.picture);
    emit playingChanged(length == Length::UntilPaused);
}

void Player::letGo() {
    if (!m_job)
        return;
    std::exchange(m_job, nullptr)->pause();
    emit playingChanged(false);
}

void Player::showFrame(const Outcome& outcome) {
    m_panes.picture->displayFrame([job = m_job] { job->release(); });
    constexpr int ratePeriod = 500;
    constexpr int tablePeriod = 100;
    ++m_frames;
    if (!m_sinceRate.isValid() || m_sinceRate.elapsed() >= ratePeriod) {
        if (m_sinceRate.isValid())
            m_rate =
                QString(" · %1 fps")
                    .arg(1000.0 * m_frames / static_cast<double>(m_sinceRate.elapsed()), 0, 'f', m_frames < 5 ? 1 : 0);
        m_frames = 0;
        m_sinceRate.start();
    }
    // Numbers cannot be read at the picture's rate.
    if (m_sinceTable.elapsed() < tablePeriod)
        return;
    m_sinceTable.start();
    m_panes.picture->playBar().setProgress(QString("pass %1").arg(outcome.run->frame.passes) + m_rate);
    if (m_panes.table->isVisible() && m_length == Length::UntilPaused)
        m_panes.table->displayResults(outcome, true);
}

void Player::showRejection(const Outcome& outcome) {
    const auto error = std::ranges::find(outcome.messages, Severity::Error, &Message::severity);
    emit m_workbench.statusChanged("Playing the last version that worked. " +
                                       (error == outcome.messages.end() ? "" : qs(error->text).section('\n', 0, 0)),
                                   Workbench::Mood::Bad);
}

void Player::showEnd(const Outcome& outcome) {
    const bool isPaused = outcome.run && outcome.run->nextStep && outcome.status == Status::Ok && !outcome.stopped;
    m_paused = isPaused && !outcome.check ? outcome : Outcome();
    if (!m_job || !outcome.run)
        return;
    if (outcome.status == Status::Ok && std::ranges::none_of(outcome.plan->steps, isLoop))
        return emit m_workbench.statusChanged(
            "It ran once, as there is no loop to play. Under Loop in the Launch pane, give a step a Repeat.",
            Workbench::Mood::Quiet);
    const FrameResult& frame = outcome.run->frame;
    m_panes.picture->playBar().setProgress(QString("pass %1").arg(frame.passes));
    if (!frame.nan) {
        if (isPaused)
            emit m_workbench.statusChanged("Paused. Ctrl+P plays on; Shift+F10 does one frame.",
                                           Workbench::Mood::Quiet);
        return;
    }
    const Series series{frame.nan->buffer, Role::Present};
    m_panes.picture->displaySeries(series);
    m_panes.table->goTo(series, frame.nan->element);
    emit m_workbench.statusChanged(
        qs(fmt::format("Pass {} left the first NaN, in {}[{}]. The table is at that cell.", frame.passes,
                       outcome.plan->buffers[series.buffer].name, frame.nan->element)),
        Workbench::Mood::Bad);
}

void Player::rerun() {
    // What has been played so far is kept, and the change counts from the next frame.
    if (m_job || m_paused.run)
        return;
    m_owesRerun = m_workbench.isRunning();
    if (!m_owesRerun)
        m_workbench.run();
}

} // namespace kp
