#pragma once

#include "document/models/front_observer.h"
#include "document/tools/playback.h"
#include "ui/pictures/picture_chooser.h"
#include "ui/pictures/play_bar.h"
#include "ui/pictures/slider_panel.h"

#include <QBoxLayout>
#include <QPointer>
#include <QTimer>

namespace kp {

/// The buffers as pictures, with the sliders and the pointer that change the setup's constants.
class PicturePane : public QWidget, FrontObserver {
    Q_OBJECT

public:
    explicit PicturePane(Workbench& workbench);

    void saveAs(const Path& path);
    /// `frame` is held until the pictures are drawn.
    void fetchPictures(const Playback::FrameHold& frame = {});

signals:
    void cellChosen(const kp::Series& series, std::uint64_t element);
    void enlargementRequested();

private:
    struct Kept {
        PictureChooser::Wishes wishes;
        std::array<PictureCanvas::Shown, 3> canvases;
    };

    void enter() override;
    void leave() override;
    void followPlayback();
    void showPlan();
    void showValues();
    void dimSoon();
    void connectCanvas(PictureCanvas* canvas);
    void arrange();
    void applyDimming();
    void steer(const QString& label, const std::function<void(Setup&)>& change);
    void chooseTarget();
    void fetchReadout();
    void chooseCellAt(const PictureCanvas& canvas, const QPointF& place);
    Results::State state() const { return source().results().state(); }
    QString describe(const PictureCanvas::Scene& scene, const Pointed& pointed) const;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    std::shared_ptr<const Plan> m_plan;
    std::shared_ptr<Peer> m_runner;
    int m_serial = 0; ///< Of the results on show.
    std::size_t m_sceneCount = 0;
    PictureCanvas* m_hovered = nullptr;
    QPointF m_hoverPlace;

    PictureChooser* m_chooser = new PictureChooser;
    QWidget* m_frame = new QWidget;
    QBoxLayout* m_frameLayout = new QHBoxLayout(m_frame);
    std::array<PictureCanvas*, 3> m_canvases{new PictureCanvas("picture"), new PictureCanvas("secondPicture"),
                                             new PictureCanvas("thirdPicture")};
    SliderPanel* m_sliders = new SliderPanel;
    PlayBar* m_playBar = new PlayBar;
    QLabel* m_readout;
    QLabel* m_error;
    QLabel* m_givenUp;
    QTimer m_dimming;
    JobTracker m_pictures;
    JobTracker m_readouts;
    JobTracker m_clicks;
};

} // namespace kp
