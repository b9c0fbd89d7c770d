#pragma once

#include "setup/display/picture_choice.h"

#include <QWidget>

namespace kp {

/// One picture with its axes. It says what it needs from the runner, and draws what it is given. Painting is in
/// picture_painting.cpp.
class PictureCanvas : public QWidget {
    Q_OBJECT

public:
    /// What the left button and the wheel move.
    enum class Steering { View, Pointer, Camera };

    struct Scene {
        PictureChoice choice;
        std::optional<Series> minus;
        std::uint64_t slice = 0;
        QString title;
        std::optional<GroupGrid> groups;
        Steering steering = Steering::View;
    };

    /// All that it shows, to come back to.
    struct Shown {
        Scene scene;
        Camera camera;
        Depict request;
        std::shared_ptr<const Depiction> depiction;
    };

    explicit PictureCanvas(const QString& name);

    Shown shown() const { return {m_scene, m_camera, m_shown, m_depiction}; }
    void restore(const Shown& shown);

    /// The old picture stays until the new one comes, unless the two are drawn in different ways.
    void setScene(Scene scene);
    const Scene& scene() const { return m_scene; }
    void setCamera(const Camera& camera);
    const Camera& camera() const { return m_camera; }
    void setDimmed(bool isDimmed);
    bool isDimmed() const { return m_isDimmed; }

    /// With `holdsScales`, scales only grow from those on show, so that colours keep their meaning from frame to frame.
    Depict request(bool holdsScales) const;
    void display(const Depict& request, std::shared_ptr<const Depiction> depiction);
    /// In place of a picture.
    void say(const QString& hint);
    const Depiction* depiction() const { return m_depiction.get(); }

    /// Nothing outside the picture, or on a histogram.
    std::optional<PointAt> probe(const QPointF& place) const;
    /// The histogram's bar at that place.
    QString describeBar(const QPointF& place) const;
    /// Where the whole picture would lie, at this zoom.
    QRectF content() const;
    /// The picture alone, without axes, cut to fill `size`.
    QImage thumbnail(const QSize& size);

signals:
    void cameraMoved(const kp::Camera& camera);
    void resized();
    void hovered(const std::optional<QPointF>& place);
    void clicked(const QPointF& place);
    /// `share` is of the whole picture.
    void pointed(const QPointF& share);
    /// As moveCamera() takes them.
    void steered(const QPointF& shift, double factor);

private:
    bool isPlane() const;
    bool turns() const;
    bool isChart() const;
    bool hasColourBar() const;
    /// Where the picture would leave room anyway.
    bool isColourBarBelow() const;
    /// Within the axes.
    QRectF plot() const;
    QSizeF fittedSize() const;
    /// On whole pixels of the screen.
    QRectF placeOf(const Cells& cells) const;
    /// Where the depiction on show is drawn.
    QRectF target() const;
    void pan(const QPointF& distance);
    void zoom(double factor, const QPointF& about);
    void move(Camera camera);

    void paintEvent(QPaintEvent* event) override;
    void paintLine(QPainter& painter) const;
    void paintHistogram(QPainter& painter) const;
    void paintPlane(QPainter& painter) const;
    void paintPoints(QPainter& painter) const;
    void paintGroups(QPainter& painter, const QRectF& area) const;
    void paintColourBar(QPainter& painter, const QRectF& beside) const;
    void paintHeading(QPainter& painter) const;

    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

    Scene m_scene;
    Camera m_camera;
    Depict m_shown;
    std::shared_ptr<const Depiction> m_depiction;
    QString m_hint;
    bool m_isDimmed = false;
    bool m_isBare = false; ///< While a thumbnail is drawn.
    QPointF m_lastPlace;
    bool m_hasDragged = false;
};

} // namespace kp
