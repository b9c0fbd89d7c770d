#pragma once

#include "ui/pictures/picture_canvas.h"

#include <QComboBox>
#include <QSlider>
#include <QToolButton>

namespace kp {

/// The row of choices above the pictures. What the user has chosen outlives a new plan, as far as it still fits.
class PictureChooser : public QWidget {
    Q_OBJECT

public:
    PictureChooser();

    /// Forgets what the user has chosen.
    void reset();
    /// One scene, or three side by side; none if the plan has no buffers. Refuses a setup whose picture is wrong.
    std::vector<PictureCanvas::Scene> choose(const Plan& plan, const Setup& setup);
    void chooseSeries(const std::string& name);

signals:
    void changed();

private:
    QComboBox* makeBox(const QString& name, const QString& tip, std::optional<QString> PictureChooser::*wish);
    PictureChoice chooseDrawing(const Plan& plan, const Setup& setup, const Series& series);
    std::vector<PictureCanvas::Scene> withCounterpart(const Plan& plan, const PictureCanvas::Scene& scene);

    std::optional<QString> m_wishedSeries;
    std::optional<QString> m_wishedKind;
    std::optional<QString> m_wishedFields;
    std::optional<QString> m_wishedCounterpart;
    QComboBox* m_series;
    QComboBox* m_kind;
    QComboBox* m_fields;
    QComboBox* m_counterpart;
    QSlider* m_slice = new QSlider(Qt::Horizontal);
    QToolButton* m_groups;
};

} // namespace kp
