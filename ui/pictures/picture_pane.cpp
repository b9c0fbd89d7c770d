#include "ui/pictures/picture_pane.h"

#include "base/lists.h"
#include "document/qt_text.h"
#include "ui/widgets/file_dialog.h"
#include "ui/widgets/parts.h"

#include <QBuffer>

namespace kp {

PicturePane::PicturePane()
    : m_readout(makeLabel("hint", "pictureReadout")), m_error(makeLabel("error", "pictureError")) {
    m_stageLayout->setContentsMargins(0, 0, 0, 0);
    m_stageLayout->setSpacing(0);
    for (PictureCanvas* canvas : m_canvases) {
        m_stageLayout->addWidget(canvas, 1);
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
    column->addWidget(m_stage, 1);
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
    m_pictures.onFailure = [this](const Failure& failure) { m_canvases[0]->say(qs(failure.message.text)); };
    arrange();
}

void PicturePane::connectCanvas(PictureCanvas* canvas) {
    connect(canvas, &PictureCanvas::resized, this, [this] { m_pictures.refresh(); });
    connect(canvas, &PictureCanvas::cameraMoved, this, [this](const Camera& camera) {
        for (PictureCanvas* each : m_canvases)
            each->setCamera(camera);
        m_pictures.refresh();
    });
    const auto pointAt = [=, this](const std::optional<QPointF>& place, bool isClick) {
        if (m_isClicked)
            return;
        m_hovered = place ? canvas : nullptr;
        m_hoverPlace = place.value_or(QPointF());
        m_isClicked = isClick;
        m_readouts.refresh();
    };
    connect(canvas, &PictureCanvas::hovered, this, [=](const auto& place) { pointAt(place, false); });
    connect(canvas, &PictureCanvas::clicked, this, [=](const QPointF& place) { pointAt(place, true); });
    connect(canvas, &PictureCanvas::pointed, this, [=, this](const QPointF& share) {
        steer("move of the pointer",
              [&](Setup& setup) { movePointer(setup, share.x(), share.y(), canvas->scene().choice.volume); });
    });
    connect(canvas, &PictureCanvas::steered, this, [this](const QPointF& shift, double factor) {
        steer("move of the camera", [&](Setup& setup) { moveCamera(setup, shift.x(), shift.y(), factor); });
    });
}

void PicturePane::steer(const QString& label, const std::function<void(Setup&)>& change) {
    if (m_document &&
        showingFailureIn(m_error, [&] { m_document->edit(label, change, SetupDocument::EditKind::Move); }))
        emit steered();
}

void PicturePane::setDocument(SetupDocument* document) {
    m_document = document;
    m_chooser->reset();
    m_playBar->setProgress({});
    setResults(Results::None);
    displayPlan({});
    emit m_canvases[0]->cameraMoved({});
}

void PicturePane::displayPlan(const Outcome& outcome) {
    if (!outcome.plan || outcome.runner != m_runner)
        m_pictures.forget();
    m_readouts.forget();
    m_plan = outcome.plan;
    m_runner = outcome.runner;
    arrange();
}

void PicturePane::arrange() {
    std::vector<PictureCanvas::Scene> scenes;
    std::vector<SliderPlan> sliders;
    const bool hasPlan = m_plan && m_document;
    if (hasPlan && !isVisible())
        return;
    const Setup setup = hasPlan ? m_document->setup() : Setup();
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
    if (m_results != Results::Playing || !m_canvases[0]->depiction())
        m_pictures.refresh();
}

void PicturePane::setResults(Results results) {
    m_results = results;
    if (results == Results::Stale && !m_dimming.isActive() && !m_canvases[0]->isDimmed())
        m_dimming.start();
    if (results != Results::Stale)
        m_dimming.stop();
}

void PicturePane::applyDimming() {
    for (PictureCanvas* canvas : m_canvases)
        canvas->setDimmed(m_results == Results::Stale && !m_dimming.isActive() &&
                          (canvas->scene().choice.series.role != Role::Start || canvas->scene().minus));
}

void PicturePane::displayResults(bool areCurrent) {
    m_dimming.stop();
    setResults(areCurrent ? Results::Current : Results::Stale);
    m_pictures.refresh([this] { applyDimming(); });
}

void PicturePane::displayFrame(PictureReader::Delivery then) {
    setResults(Results::Playing);
    applyDimming();
    m_pictures.refresh(std::move(then));
}

void PicturePane::dimResults() {
    if (m_results != Results::None)
        setResults(Results::Stale);
}

void PicturePane::displaySeries(const Series& series) {
    if (m_plan)
        m_chooser->chooseSeries(nameOf(*m_plan, series));
}

PictureReader::Fetch PicturePane::planPictures() {
    if (m_sceneCount == 0 || !m_runner || !isVisible())
        return {};
    std::vector<Depict> requests;
    for (std::size_t index = 0; index < m_sceneCount; ++index)
        requests.push_back(m_canvases[index]->request(m_results == Results::Playing));
    return [=, this, runner = m_runner, hasResults = m_results != Results::None]() -> PictureReader::Delivery {
        // The runner may still hold the results of another source, in buffers of the same names.
        const auto depictions = mapped(requests, [&](const Depict& request) {
            const bool needsResults = request.series.role == Role::Present || request.minus;
            return needsResults && !hasResults ? nullptr : fetchDepiction(*runner, request);
        });
        return [=, this] {
            for (std::size_t index = 0; index < std::min(requests.size(), m_sceneCount); ++index) {
                if (depictions[index])
                    m_canvases[index]->display(requests[index], depictions[index]);
                else if (m_results != Results::Stale || !m_canvases[index]->depiction())
                    m_canvases[index]->say("Ctrl+Enter runs the kernel, and its result is drawn here.");
            }
            if (m_hovered)
                m_readouts.refresh();
        };
    };
}

PictureReader::Fetch PicturePane::planReadout() {
    const bool isClick = std::exchange(m_isClicked, false);
    const std::optional<PointAt> request = m_hovered && m_runner ? m_hovered->probe(m_hoverPlace) : std::nullopt;
    if (!request) {
        m_readout->setText(m_hovered ? m_hovered->describeBar(m_hoverPlace) : QString());
        return {};
    }
    return [=, this, runner = m_runner, scene = m_hovered->scene()]() -> PictureReader::Delivery {
        return [=, this, pointed = runner->ask(*request)] {
            m_readout->setText(pointed && m_hovered ? describe(scene, *pointed) : QString());
            if (pointed && isClick)
                emit cellChosen(scene.choice.series, pointed->element);
        };
    };
}

QString PicturePane::describe(const PictureCanvas::Scene& scene, const Pointed& pointed) const {
    const Sizes& volume = scene.choice.volume;
    const std::uint64_t row = pointed.element / volume[0];
    std::string place = volume[1] > 1 ? fmt::format("x {}, y {}   ", pointed.element % volume[0], row % volume[1]) : "";
    return qs(fmt::format("{}{}[{}] {} {}", place, m_plan->buffers.at(scene.choice.series.buffer).name, pointed.element,
                          scene.minus ? "differs by" : "=", join(pointed.values, ", ")));
}

void PicturePane::chooseTarget() {
    if (!m_canvases[0]->depiction() || !m_document || !m_plan)
        return;
    const std::string name = m_plan->buffers.at(m_canvases[m_sceneCount / 2]->scene().choice.series.buffer).name;
    if (const auto target = askForTarget(this, "Save the Picture", m_document->path().parent_path() / (name + ".png"),
                                         "PNG pictures (*.png)"))
        saveAs(*target);
}

void PicturePane::saveAs(const Path& path) {
    QBuffer png;
    m_stage->grab().save(&png, "PNG");
    showingFailureIn(m_error, [&] { writeFile(path, png.data().toStdString()); });
}

void PicturePane::resizeEvent(QResizeEvent*) {
    m_stageLayout->setDirection(height() > width() ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

void PicturePane::showEvent(QShowEvent*) {
    arrange();
}

} // namespace kp
