#include "ui/pictures/picture_canvas.h"

#include "data/pictures/pictures.h"

#include <QApplication>
#include <QMouseEvent>

#include <cmath>
#include <numbers>

namespace kp {
namespace {

double real(std::uint64_t count) {
    return static_cast<double>(count);
}

/// The cells of which some part lies between two shares of all `count`.
Range cellsBetween(double from, double to, std::uint64_t count) {
    const auto first = static_cast<std::uint64_t>(std::clamp(std::floor(from * real(count)), 0.0, real(count - 1)));
    const auto end = static_cast<std::uint64_t>(std::clamp(std::ceil(to * real(count)), real(first + 1), real(count)));
    return {first, end - first};
}

QPointF shareOf(const QRectF& whole, const QPointF& place) {
    return {(place.x() - whole.left()) / whole.width(), (place.y() - whole.top()) / whole.height()};
}

} // namespace

PictureCanvas::PictureCanvas(const QString& name) {
    setObjectName(name);
    setAccessibleName("Picture");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setMinimumSize(90, 70);
}

void PictureCanvas::restore(const Shown& shown) {
    m_scene = shown.scene;
    m_camera = shown.camera;
    m_shown = shown.request;
    m_depiction = shown.depiction;
    m_hint.clear();
    update();
}

void PictureCanvas::setScene(Scene scene) {
    const PictureChoice& old = m_scene.choice;
    if (old.kind != scene.choice.kind || old.volume != scene.choice.volume || old.fields != scene.choice.fields)
        m_depiction = nullptr;
    m_scene = std::move(scene);
    m_hint.clear();
    update();
}

void PictureCanvas::setCamera(const Camera& camera) {
    m_camera = camera;
    update();
}

void PictureCanvas::setDimmed(bool isDimmed) {
    if (std::exchange(m_isDimmed, isDimmed) != isDimmed)
        update();
}

void PictureCanvas::display(const Depict& request, std::shared_ptr<const Depiction> depiction) {
    if (request.view.kind != m_scene.choice.kind || request.view.fields != m_scene.choice.fields)
        return;
    m_shown = request;
    m_depiction = std::move(depiction);
    update();
}

void PictureCanvas::say(const QString& hint) {
    m_depiction = nullptr;
    m_hint = hint;
    update();
}

bool PictureCanvas::isPlane() const {
    return m_scene.choice.kind == PictureKind::Heat || m_scene.choice.kind == PictureKind::Image;
}

bool PictureCanvas::turns() const {
    return m_scene.choice.kind == PictureKind::Points && m_scene.choice.fields.size() > 2;
}

bool PictureCanvas::hasColourBar() const {
    return m_scene.choice.kind == PictureKind::Heat || (isPlane() && m_scene.choice.fields.size() < 3);
}

bool PictureCanvas::isColourBarBelow() const {
    const Sizes& volume = m_scene.choice.volume;
    return real(volume[1]) / real(volume[0]) * width() + 2 * fontMetrics().height() < height();
}

bool PictureCanvas::isChart() const {
    return !isPlane() && m_scene.choice.kind != PictureKind::Points;
}

QRectF PictureCanvas::plot() const {
    const double line = fontMetrics().height();
    const double digit = fontMetrics().horizontalAdvance('0');
    const double top = !m_scene.title.isEmpty() || isChart() ? line + 6 : isPlane() ? 6 : 0;
    const QMarginsF bar = !hasColourBar()      ? QMarginsF()
                          : isColourBarBelow() ? QMarginsF(0, 0, 0, line + 12)
                                               : QMarginsF(0, 0, 9 * digit + 14, 0);
    const QMarginsF margins = isChart()   ? QMarginsF(8 * digit + 8, top, 14, line + 6)
                              : isPlane() ? QMarginsF(6, top, 6, 6) + bar
                                          : QMarginsF(0, top, 0, 0);
    const QRectF inner = QRectF(rect()) - margins;
    return {inner.topLeft(), inner.size().expandedTo({1, 1})};
}

QSizeF PictureCanvas::fittedSize() const {
    const QSizeF room = plot().size();
    if (m_scene.choice.kind == PictureKind::Points)
        return QSizeF(1, 1).scaled(room, Qt::KeepAspectRatio);
    const Sizes& volume = m_scene.choice.volume;
    // Cells are square, unless that would leave only a sliver.
    return isPlane() ? QSizeF(real(volume[0]), real(volume[1])).scaled(room, Qt::KeepAspectRatio).expandedTo(room / 12)
                     : room;
}

QRectF PictureCanvas::content() const {
    const QSizeF size(fittedSize().width() * m_camera.zoom, fittedSize().height() * (isChart() ? 1 : m_camera.zoom));
    return {plot().center() - QPointF(size.width() * m_camera.x, size.height() * (isChart() ? 0.5 : m_camera.y)), size};
}

QRectF PictureCanvas::placeOf(const Cells& cells) const {
    const QRectF whole = content();
    const Sizes& volume = m_scene.choice.volume;
    const double ratio = devicePixelRatio();
    const auto corner = [&](std::uint64_t x, std::uint64_t y) {
        return QPointF(std::round(ratio * (whole.left() + whole.width() * real(x) / real(volume[0]))),
                       std::round(ratio * (whole.top() + whole.height() * real(y) / real(volume[1])))) /
               ratio;
    };
    return {corner(cells.x.first, cells.y.first), corner(cells.x.end(), cells.y.end())};
}

QRectF PictureCanvas::target() const {
    return isPlane() || m_scene.choice.kind == PictureKind::Line ? placeOf(m_shown.view.cells) : plot();
}

Depict PictureCanvas::request(bool holdsScales) const {
    const PictureChoice& choice = m_scene.choice;
    const Sizes& volume = choice.volume;
    PictureView view{choice.kind, choice.fields, {{0, volume[0]}}};
    QSizeF pixels = plot().size() * devicePixelRatio();
    if (isPlane() || choice.kind == PictureKind::Line) {
        const QPointF from = shareOf(content(), plot().topLeft());
        const QPointF to = shareOf(content(), plot().bottomRight());
        // A line runs on to the first value beyond each edge.
        const double beyond = isPlane() ? 0 : 1 / real(volume[0]);
        view.cells = {cellsBetween(from.x() - beyond, to.x() + beyond, volume[0]),
                      cellsBetween(from.y(), to.y(), volume[1]), volume[0], m_scene.slice * volume[0] * volume[1]};
        pixels = placeOf(view.cells).size() * devicePixelRatio();
    } else {
        view.camera = m_camera;
    }
    if (choice.kind == PictureKind::Histogram)
        pixels = plot().size() / 6;
    view.width = static_cast<std::uint32_t>(std::clamp(std::round(pixels.width()), 1.0, 8192.0));
    view.height = static_cast<std::uint32_t>(std::clamp(std::round(pixels.height()), 1.0, 8192.0));

    if (choice.scale)
        view.scales.assign(choice.kind == PictureKind::Points ? std::min<std::size_t>(choice.fields.size(), 3) : 1,
                           *choice.scale);
    else if (holdsScales && m_depiction && m_shown.series == choice.series)
        view.scales = m_depiction->scales;
    view.widensScales = !choice.scale;
    return {choice.series, m_scene.minus, view};
}

std::optional<PointAt> PictureCanvas::probe(const QPointF& place) const {
    if (!m_depiction || m_scene.choice.kind == PictureKind::Histogram || !(target() & plot()).contains(place))
        return std::nullopt;
    const QPointF share = shareOf(target(), place);
    const auto pixel = [](double part, std::uint32_t count) {
        return std::min(static_cast<std::uint32_t>(part * count), count - 1);
    };
    PointAt request{m_shown, pixel(share.x(), m_depiction->width),
                    m_scene.choice.kind == PictureKind::Line ? 0 : pixel(share.y(), m_depiction->height)};
    request.picture.view.scales = m_depiction->scales;
    request.picture.view.widensScales = false;
    return request;
}

QString PictureCanvas::describeBar(const QPointF& place) const {
    if (!m_depiction || m_scene.choice.kind != PictureKind::Histogram || !plot().contains(place))
        return {};
    const double bins = m_depiction->width;
    const double bin = std::min(std::floor(shareOf(plot(), place).x() * bins), bins - 1);
    const Interval& all = m_depiction->scales.at(1);
    const Interval own{all.valueAt(bin / bins), all.valueAt((bin + 1) / bins)};
    const std::string count = counted(itemsOf<std::uint64_t>(*m_depiction)[static_cast<std::size_t>(bin)], "value");
    const bool isWhole = giveWholeNumbers(m_scene.choice.fields);
    const Interval ends = isWhole ? Interval{std::round(own.low + 0.5), std::round(own.high - 0.5)} : own;
    const int digits = isWhole ? 15 : 6;
    return QString::fromStdString(
        ends.low == ends.high ? fmt::format("{} of {:.{}g}", count, ends.low, digits)
                              : fmt::format("{0} from {1:.{3}g} to {2:.{3}g}", count, ends.low, ends.high, digits));
}

void PictureCanvas::move(Camera camera) {
    if (m_scene.choice.kind != PictureKind::Points) { // A picture leaves no gap that it could fill.
        const auto keepInside = [&](double& middle, double room, double fitted) {
            const double reach = std::min(0.5, room / (fitted * camera.zoom) / 2);
            middle = std::clamp(middle, reach, 1 - reach);
        };
        keepInside(camera.x, plot().width(), fittedSize().width());
        keepInside(camera.y, plot().height(), fittedSize().height());
    }
    emit cameraMoved(camera);
}

void PictureCanvas::pan(const QPointF& distance) {
    if (m_scene.steering == Steering::Camera)
        return emit steered(-distance / content().width(), 1);
    Camera camera = m_camera;
    camera.x -= distance.x() / content().width();
    camera.y -= distance.y() / content().height();
    move(camera);
}

void PictureCanvas::zoom(double factor, const QPointF& about) {
    if (m_scene.steering == Steering::Camera)
        return emit steered((about - content().center()) / content().width() * (1 - 1 / factor), 1 / factor);
    const Sizes& volume = m_scene.choice.volume;
    const bool hasCells = isPlane() || m_scene.choice.kind == PictureKind::Line;
    const double closest = hasCells ? std::max(1.0, real(std::max(volume[0], volume[1])) / 4) : 1e6;
    Camera camera = m_camera;
    camera.zoom = std::clamp(camera.zoom * factor, m_scene.choice.kind == PictureKind::Points ? 0.2 : 1, closest);
    const QPointF fixed = shareOf(content(), about);
    camera.x = fixed.x() + (camera.x - fixed.x()) * m_camera.zoom / camera.zoom;
    camera.y = fixed.y() + (camera.y - fixed.y()) * m_camera.zoom / camera.zoom;
    move(camera);
}

void PictureCanvas::resizeEvent(QResizeEvent*) {
    emit resized();
}

void PictureCanvas::mousePressEvent(QMouseEvent* event) {
    m_lastPlace = event->position();
    m_hasDragged = m_scene.steering == Steering::Pointer && event->button() == Qt::LeftButton;
    if (m_hasDragged)
        emit pointed(shareOf(content(), m_lastPlace));
}

void PictureCanvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF distance = event->position() - m_lastPlace;
    if (event->buttons() == Qt::NoButton)
        return emit hovered(event->position());
    if (!m_hasDragged && distance.manhattanLength() < QApplication::startDragDistance() / 2.0)
        return;
    m_hasDragged = true;
    m_lastPlace = event->position();
    const bool isPlainDrag = event->buttons() == Qt::LeftButton && event->modifiers() == Qt::NoModifier;
    if (isPlainDrag && m_scene.steering == Steering::Pointer) {
        emit pointed(shareOf(content(), m_lastPlace));
    } else if (isPlainDrag && turns()) {
        constexpr double radiansPerPixel = 0.01;
        Camera camera = m_camera;
        camera.yaw -= distance.x() * radiansPerPixel;
        camera.pitch =
            std::clamp(camera.pitch + distance.y() * radiansPerPixel, -std::numbers::pi / 2, std::numbers::pi / 2);
        move(camera);
    } else {
        pan(distance);
    }
}

void PictureCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_hasDragged)
        emit clicked(event->position());
}

void PictureCanvas::wheelEvent(QWheelEvent* event) {
    zoom(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
}

void PictureCanvas::keyPressEvent(QKeyEvent* event) {
    constexpr double stride = 40;
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoom(1.5, plot().center());
    case Qt::Key_Minus: return zoom(1 / 1.5, plot().center());
    case Qt::Key_Left: return pan({stride, 0});
    case Qt::Key_Right: return pan({-stride, 0});
    case Qt::Key_Up: return pan({0, stride});
    case Qt::Key_Down: return pan({0, -stride});
    case Qt::Key_Home: return move({});
    case Qt::Key_Return: return emit clicked(plot().center());
    default: QWidget::keyPressEvent(event);
    }
}

void PictureCanvas::leaveEvent(QEvent*) {
    emit hovered(std::nullopt);
}

} // namespace kp
