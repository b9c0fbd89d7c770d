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
    /// What the user has chosen.
    struct Wishes {
        std::optional<QString> series;
        std::optional<QString> kind;
        std::optional<QString> fields;
        std::optional<QString> counterpart;
        int lastSlice = 0;
        int slice = 0;
        bool showsGroups = false;
    };

    PictureChooser();

    Wishes wishes() const;
    /// The choices are hidden until the next choose().
    void setWishes(const Wishes& wishes);
    /// One scene, or three side by side; none if the plan has no buffers. Refuses a setup whose picture is wrong.
    std::vector<PictureCanvas::Scene> choose(const Plan& plan, const Setup& setup);
    void chooseSeries(const std::string& name);

signals:
    void changed();

private:
    QComboBox* makeBox(const QString& name, const QString& tip, std::optional<QString> Wishes::*wish);
    PictureChoice chooseDrawing(const Plan& plan, const Setup& setup, const Series& series);
    std::vector<PictureCanvas::Scene> withCounterpart(const Plan& plan, const PictureCanvas::Scene& scene);

    Wishes m_wishes;
    QComboBox* m_series;
    QComboBox* m_kind;
    QComboBox* m_fields;
    QComboBox* m_counterpart;
    QSlider* m_slice = new QSlider(Qt::Horizontal);
    QToolButton* m_groups;
};

} // namespace kp
