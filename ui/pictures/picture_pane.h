#pragma once

#include "document/setup_document.h"
#include "jobs/run/outcome.h"
#include "ui/pictures/picture_chooser.h"
#include "ui/pictures/picture_reader.h"
#include "ui/pictures/play_bar.h"
#include "ui/pictures/slider_panel.h"

#include <QBoxLayout>
#include <QPointer>
#include <QTimer>

namespace kp {

/// The buffers as pictures, with the sliders and the pointer that change the setup's constants.
class PicturePane : public QWidget {
    Q_OBJECT

public:
    PicturePane();

    /// Empties the pane.
    void setDocument(SetupDocument* document);
    void displayPlan(const Outcome& outcome);
    void displayResults(bool areCurrent);
    /// Calls `then` when the runner's buffers may change again.
    void displayFrame(PictureReader::Delivery then);
    void dimResults();
    void displaySeries(const Series& series);
    void saveAs(const Path& path);

    PlayBar& playBar() const { return *m_playBar; }

signals:
    void cellChosen(const kp::Series& series, std::uint64_t element);
    /// A slider or the pointer has changed the setup.
    void steered();
    void enlargementRequested();

private:
    enum class Results { None, Current, Stale, Playing };

    void connectCanvas(PictureCanvas* canvas);
    void arrange();
    void setResults(Results results);
    void applyDimming();
    void steer(const QString& label, const std::function<void(Setup&)>& change);
    void chooseTarget();
    PictureReader::Fetch planPictures();
    PictureReader::Fetch planReadout();
    QString describe(const PictureCanvas::Scene& scene, const Pointed& pointed) const;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    QPointer<SetupDocument> m_document;
    std::shared_ptr<const Plan> m_plan;
    std::shared_ptr<Peer> m_runner;
    Results m_results = Results::None;
    std::size_t m_sceneCount = 0;
    PictureCanvas* m_hovered = nullptr;
    QPointF m_hoverPlace;
    bool m_isClicked = false;

    PictureChooser* m_chooser = new PictureChooser;
    QWidget* m_stage = new QWidget;
    QBoxLayout* m_stageLayout = new QHBoxLayout(m_stage);
    std::array<PictureCanvas*, 3> m_canvases{new PictureCanvas("picture"), new PictureCanvas("secondPicture"),
                                             new PictureCanvas("thirdPicture")};
    SliderPanel* m_sliders = new SliderPanel;
    PlayBar* m_playBar = new PlayBar;
    QLabel* m_readout;
    QLabel* m_error;
    QTimer m_dimming;
    PictureReader m_pictures{[this] { return planPictures(); }};
    PictureReader m_readouts{[this] { return planReadout(); }};
};

} // namespace kp
