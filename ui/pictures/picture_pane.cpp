#include "ui/pictures/picture_pane.h"

#include "base/lists.h"
#include "document/background/reading.h"
#include "document/qt_text.h"
#include "ui/pictures/fetch_depiction.h"
#include "ui/widgets/file_dialog.h"
#include "ui/widgets/parts.h"

#include <QBuffer>

namespace kp {

PicturePane::PicturePane(Workbench& workbench)
    : FrontObserver(workbench), m_readout(makeLabel("hint", "pictureReadout")),
      m_error(makeLabel("error", "pictureError")), m_givenUp(makeGivenUpNote("pictureGivenUp")) {
    m_frameLayout->setContentsMargins(0, 0, 0, 0);
    m_frameLayout->setSpacing(0);
    for (PictureCanvas* canvas : m_canvases) {
        m_frameLayout->addWidget(canvas, 1);
        connectCanvas(canvas);
    }
    const auto fit = [this] { emit m_canvases[0]->cameraMoved({}); };
    QHBoxLayout* top =
        makeRow({m_chooser, makeButton("fitPicture", "fit", "Show the whole picture (Home)", fit),
                 makeButton("savePicture", "export", "Save this picture as PNG", [this] { chooseTarget(); }),
                 makeButton("enlargePicture", "enlarge", "Results beside the editor, or below it (Ctrl+B)",
                            [this] { emit enlargementRequested(); })});
    top->setStretch(0, 1);
    m_readout->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QHBoxLayout* bottom = makeRow({m_playBar, m_readout});
    bottom->setContentsMargins(6, 1, 0, 1);
    bottom->setStretch(1, 1);
    QVBoxLayout* column = makeColumn(this);
    column->addLayout(top);
    column->addWidget(m_frame, 1);
    column->addWidget(m_givenUp);
    column->addWidget(m_error);
    column->addWidget(m_sliders);
    column->addLayout(bottom);
    setFocusProxy(m_canvases[0]);

    // Not at once, or the picture would flicker under a slider.
    m_dimming.setSingleShot(true);
    m_dimming.setInterval(200);
    connect(&m_dimming, &QTimer::timeout, this, &PicturePane::applyDimming);
    connect(m_chooser, &PictureChooser::changed, this, &PicturePane::arrange);
    connect(m_sliders, &SliderPanel::moved, this, [this](const std::string& name, const std::string& value) {
        steer(qs("change of " + name), [&](Setup& setup) { put(setup.constants, name, value); });
    });
    connect(&m_pictures, &JobTracker::failed, this,
            [this](const Failure& failure) { m_canvases[0]->say(qs(failure.message.text)); });
    arrange();
}

void PicturePane::connectCanvas(PictureCanvas* canvas) {
    connect(canvas, &PictureCanvas::resized, this, [this] { fetchPictures(); });
    connect(canvas, &PictureCanvas::cameraMoved, this, [this](const Camera& camera) {
        for (PictureCanvas* each : m_canvases)
            each->setCamera(camera);
        fetchPictures();
    });
    connect(canvas, &PictureCanvas::hovered, this, [=, this](const std::optional<QPointF>& place) {
        m_hovered = place ? canvas : nullptr;
        m_hoverPlace = place.value_or(QPointF());
        fetchReadout();
    });
    connect(canvas, &PictureCanvas::clicked, this, [=, this](const QPointF& place) { chooseCellAt(*canvas, place); });
    connect(canvas, &PictureCanvas::pointed, this, [=, this](const QPointF& share) {
        steer("move of the pointer",
              [&](Setup& setup) { movePointer(setup, share.x(), share.y(), canvas->scene().choice.volume); });
    });
    connect(canvas, &PictureCanvas::steered, this, [this](const QPointF& shift, double factor) {
        steer("move of the camera", [&](Setup& setup) { moveCamera(setup, shift.x(), shift.y(), factor); });
    });
}

void PicturePane::steer(const QString& label, const std::function<void(Setup&)>& change) {
    if (source().setup() &&
        showingFailureIn(m_error, [&] { source().setup()->edit(label, change, SetupDocument::EditKind::Move); }))
        source().part<Playback>().rerun();
}

void PicturePane::enter() {
    const Results& results = source().results();
    const Kept kept = std::exchange(source().part<Kept>(), {});
    m_chooser->setWishes(kept.wishes);
    for (std::size_t index = 0; index < m_canvases.size(); ++index)
        m_canvases[index]->restore(kept.canvases[index]);
    m_dimming.stop();
    m_pictures.drop();
    m_serial = 0;
    showAndObserve(results, &Results::planChanged, [this] { showPlan(); });
    showAndObserve(results, &Results::valuesChanged, [this] { showValues(); });
    observe(results, &Results::outdated, [this] { dimSoon(); });
    followPlayback();
}

void PicturePane::leave() {
    Kept& kept = source().part<Kept>();
    kept.wishes = m_chooser->wishes();
    std::ranges::transform(m_canvases, kept.canvases.begin(), &PictureCanvas::shown);
}

void PicturePane::followPlayback() {
    Playback& playback = source().part<Playback>();
    m_playBar->setPausesAtNaN(playback.pausesAtNaN());
    observe(*m_playBar, &PlayBar::toggleRequested, [&] { playback.toggle(); });
    observe(*m_playBar, &PlayBar::frameRequested, [&] { playback.nextFrame(); });
    observe(*m_playBar, &PlayBar::resetRequested, [&] { playback.reset(); });
    observe(*m_playBar, &PlayBar::pausesAtNaNChanged, [&](bool pauses) { playback.setPausesAtNaN(pauses); });
    showAndObserve(playback, &Playback::playingChanged, [&] { m_playBar->setPlaying(playback.isPlaying()); });
    showAndObserve(playback, &Playback::progressed, [&] { m_playBar->setProgress(playback.progress()); });
    observe(playback, &Playback::pausedAtNaN,
            [this](const Series& series) { m_chooser->chooseSeries(nameOf(*m_plan, series)); });
}

void PicturePane::showPlan() {
    const Results& results = source().results();
    if (results.runner() != m_runner)
        m_pictures.drop();
    m_readouts.drop();
    m_clicks.drop();
    m_plan = results.plan();
    m_runner = results.runner();
    m_givenUp->setVisible(results.areGivenUp() && state() == Results::State::Current);
    arrange();
}

void PicturePane::arrange() {
    std::vector<PictureCanvas::Scene> scenes;
    std::vector<SliderPlan> sliders;
    const bool hasPlan = m_plan && source().setup();
    if (hasPlan && !isVisible())
        return;
    const Setup setup = hasPlan ? source().setup()->setup() : Setup();
    const bool isSound = showingFailureIn(m_error, [&] {
        if (hasPlan)
            scenes = m_chooser->choose(*m_plan, setup);
        for (const ConstantRange& range : setup.ranges)
            sliders.push_back(planSlider(setup, range));
    });
    if (!isSound && scenes.empty())
        scenes = m_chooser->choose(*m_plan, {});
    m_sliders->display(sliders);
    m_playBar->setVisible(hasPlan && std::ranges::any_of(m_plan->steps, isLoop));

    const PictureChoice& old = m_canvases[0]->scene().choice;
    const bool keepsCamera =
        scenes.empty() || (scenes[0].choice.kind == old.kind && scenes[0].choice.volume == old.volume);
    m_sceneCount = scenes.size();
    for (std::size_t index = 0; index < m_canvases.size(); ++index) {
        m_canvases[index]->setVisible(index < std::max<std::size_t>(1, m_sceneCount));
        if (index >= m_sceneCount)
            continue;
        using enum PictureCanvas::Steering;
        const PictureChoice& choice = scenes[index].choice;
        if (choice.volume[1] > 1)
            scenes[index].steering = !setup.picture.pointer.empty()  ? Pointer
                                     : !setup.picture.camera.empty() ? Camera
                                                                     : View;
        m_canvases[index]->setScene(scenes[index]);
        if (!keepsCamera)
            m_canvases[index]->setCamera({});
    }
    if (scenes.empty())
        m_canvases[0]->say("The buffers are drawn here when the source has a kernel that takes some.");
    applyDimming();
    if (state() != Results::State::Playing || !m_canvases[0]->depiction())
        fetchPictures();
}

void PicturePane::dimSoon() {
    m_givenUp->hide();
    if (state() == Results::State::Stale && !m_dimming.isActive() && !m_canvases[0]->isDimmed())
        m_dimming.start();
}

void PicturePane::applyDimming() {
    for (PictureCanvas* canvas : m_canvases)
        canvas->setDimmed(state() == Results::State::Stale && !m_dimming.isActive() &&
                          (canvas->scene().choice.series.role != Role::Start || canvas->scene().minus));
}

void PicturePane::showValues() {
    if (std::exchange(m_serial, source().results().serial()) == source().results().serial())
        return;
    m_dimming.stop();
    dimSoon();
    m_givenUp->setVisible(source().results().areGivenUp() && state() == Results::State::Current);
    fetchPictures(source().part<Playback>().takeFrame());
}

void PicturePane::fetchPictures(const Playback::FrameHold& frame) {
    if (m_sceneCount == 0 || !isVisible())
        return;
    std::vector<Depict> requests;
    for (std::size_t index = 0; index < m_sceneCount; ++index)
        requests.push_back(m_canvases[index]->request(state() == Results::State::Playing));
    m_pictures.follow(
        reading(m_runner, IfLost::KeepQuiet, [this, requests, frame, serial = m_serial](Peer& runner) -> Delivery {
            const auto depictions =
                mapped(requests, [&](const Depict& request) { return fetchDepiction(runner, request); });
            return [this, requests, depictions, frame, serial] {
                for (std::size_t index = 0; index < std::min(requests.size(), m_sceneCount); ++index) {
                    if (depictions[index])
                        m_canvases[index]->display(requests[index], depictions[index]);
                    else if (state() != Results::State::Stale || !m_canvases[index]->depiction())
                        m_canvases[index]->say("Ctrl+Enter runs the kernel, and its result is drawn here.");
                }
                if (serial == m_serial)
                    applyDimming();
                if (m_hovered)
                    fetchReadout();
            };
        }));
}

void PicturePane::fetchReadout() {
    const std::optional<PointAt> request = m_hovered && m_runner ? m_hovered->probe(m_hoverPlace) : std::nullopt;
    if (!request) {
        m_readouts.drop();
        return m_readout->setText(m_hovered ? m_hovered->describeBar(m_hoverPlace) : QString());
    }
    m_readouts.follow(
        reading(m_runner, IfLost::KeepQuiet, [this, request, scene = m_hovered->scene()](Peer& runner) -> Delivery {
            return [=, this, pointed = runner.ask(*request)] {
                m_readout->setText(pointed ? describe(scene, *pointed) : QString());
            };
        }));
}

void PicturePane::chooseCellAt(const PictureCanvas& canvas, const QPointF& place) {
    if (const std::optional<PointAt> request = canvas.probe(place))
        m_clicks.start(reading(m_runner, IfLost::KeepQuiet, [this, request](Peer& runner) -> Delivery {
            return [this, request, pointed = runner.ask(*request)] {
                if (pointed)
                    emit cellChosen(request->picture.series, pointed->element);
            };
        }));
}

QString PicturePane::describe(const PictureCanvas::Scene& scene, const Pointed& pointed) const {
    const Sizes& volume = scene.choice.volume;
    const std::uint64_t row = pointed.element / volume[0];
    std::string place = volume[1] > 1 ? fmt::format("x {}, y {}   ", pointed.element % volume[0], row % volume[1]) : "";
    return qs(fmt::format("{}{}[{}] {} {}", place, m_plan->buffers.at(scene.choice.series.buffer).name, pointed.element,
                          scene.minus ? "differs by" : "=", join(pointed.values, ", ")));
}

void PicturePane::chooseTarget() {
    if (!m_canvases[0]->depiction() || !source().setup() || !m_plan)
        return;
    const std::string name = m_plan->buffers.at(m_canvases[m_sceneCount / 2]->scene().choice.series.buffer).name;
    if (const auto target = askForTarget(
            this, "Save the Picture", source().setup()->path().parent_path() / (name + ".png"), "PNG pictures (*.png)"))
        saveAs(*target);
}

void PicturePane::saveAs(const Path& path) {
    QBuffer png;
    m_frame->grab().save(&png, "PNG");
    showingFailureIn(m_error, [&] {
        source().protectInputsFrom(path);
        writeFile(path, png.data().toStdString());
    });
}

void PicturePane::resizeEvent(QResizeEvent*) {
    m_frameLayout->setDirection(height() > width() ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

void PicturePane::showEvent(QShowEvent*) {
    arrange();
}

} // namespace kp
