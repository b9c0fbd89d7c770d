#include "data/pictures/picture_colours.h"
#include "data/pictures/picture_projection.h"
#include "data/pictures/pictures.h"
#include "document/qt_text.h"
#include "ui/pictures/axes.h"
#include "ui/pictures/picture_canvas.h"
#include "ui/theme/theme.h"

#include <cmath>

namespace kp {
namespace {

const QColor night(0x0B, 0x0E, 0x1A);

/// It shares the depiction's memory.
QImage imageOf(const Depiction& depiction, QImage::Format format = QImage::Format_ARGB32_Premultiplied) {
    return {reinterpret_cast<const uchar*>(depiction.items.data()), static_cast<int>(depiction.width),
            static_cast<int>(depiction.height), format};
}

QBrush chequers() {
    QImage tile(16, 16, QImage::Format_RGB32);
    tile.fill(theme().base);
    QPainter painter(&tile);
    painter.fillRect(0, 0, 8, 8, theme().border);
    painter.fillRect(8, 8, 8, 8, theme().border);
    painter.end();
    return {tile};
}

Interval withAir(const Interval& scale) {
    if (scale.low == scale.high)
        return {scale.low - std::max(1.0, std::abs(scale.low) / 8), scale.low + std::max(1.0, std::abs(scale.low) / 8)};
    const Interval wider{scale.valueAt(-0.04), scale.valueAt(1.04)};
    return std::isfinite(wider.low) && std::isfinite(wider.high) ? wider : scale;
}

/// `width` is that of one stroke. Where many values share it, it is a bar from the least to the greatest.
void paintCurve(QPainter& painter, std::span<const Stroke> strokes, const QRectF& area, const Interval& scale,
                const QColor& colour) {
    const double width = area.width() / static_cast<double>(strokes.size());
    const auto yOf = [&](double value) {
        return area.bottom() - area.height() * std::clamp(scale.shareOf(value), -1.0, 2.0);
    };
    QList<QLineF> links;
    for (std::size_t index = 0; index < strokes.size(); ++index) {
        const Stroke& stroke = strokes[index];
        const double x = area.left() + width * (static_cast<double>(index) + 0.5);
        const double bar = std::clamp(width, 1.0, 3.0);
        if (stroke.nans + stroke.infinities > 0)
            painter.fillRect(QRectF(x - bar / 2, area.top(), bar, area.height()),
                             stroke.nans > 0 ? QColor(nanColour) : theme().warning);
        if (stroke.finite.isEmpty())
            continue;
        const double top = yOf(stroke.finite.high);
        painter.fillRect(QRectF(x - 0.5, top - 0.5, 1, yOf(stroke.finite.low) - top + 1), colour);
        const bool follows = index > 0 && std::isfinite(strokes[index - 1].last) && std::isfinite(stroke.first);
        if (follows && width > 1.5)
            links.append({x - width, yOf(strokes[index - 1].last), x, yOf(stroke.first)});
        else if (follows)
            painter.fillRect(QRectF(QPointF(x - 0.5, yOf(strokes[index - 1].last)), QPointF(x + 0.5, yOf(stroke.first)))
                                 .normalized(),
                             colour);
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, width > 4 ? 1.5 : 1));
    painter.drawLines(links);
    painter.setBrush(colour);
    for (std::size_t index = 0; width > 8 && index < strokes.size(); ++index)
        if (std::isfinite(strokes[index].first))
            painter.drawEllipse(
                QPointF(area.left() + width * (static_cast<double>(index) + 0.5), yOf(strokes[index].first)), 2, 2);
    painter.restore();
}

} // namespace

void PictureCanvas::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().base);
    if (!m_depiction) {
        painter.setPen(theme().dim);
        painter.drawText(rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, m_hint);
        return;
    }
    switch (m_scene.choice.kind) {
    case PictureKind::Line: paintLine(painter); break;
    case PictureKind::Histogram: paintHistogram(painter); break;
    case PictureKind::Points: paintPoints(painter); break;
    case PictureKind::Heat:
    case PictureKind::Image: paintPlane(painter); break;
    }
    painter.setClipping(false);
    paintHeading(painter);
    if (m_isDimmed) {
        painter.setOpacity(0.6);
        painter.fillRect(rect(), theme().base);
    }
}

QImage PictureCanvas::thumbnail(const QSize& size) {
    m_isBare = true;
    const QImage whole = grab(plot().intersected(isPlane() ? content() : plot()).toRect()).toImage();
    m_isBare = false;
    const QImage scaled = whole.scaled(size, isChart() ? Qt::IgnoreAspectRatio : Qt::KeepAspectRatioByExpanding,
                                       Qt::SmoothTransformation);
    return scaled.copy(QRect(scaled.rect().center() - QRect({}, size).center(), size));
}

void PictureCanvas::paintLine(QPainter& painter) const {
    const Interval scale = withAir(m_depiction->scales.at(0));
    const auto count = static_cast<double>(m_scene.choice.volume[0]);
    const auto indexAt = [&](double x) { return (x - content().left()) / content().width() * count - 0.5; };
    const std::vector<Field>& fields = m_scene.choice.fields;
    paintAxes(painter, plot(), {indexAt(plot().left()), indexAt(plot().right())}, true, scale,
              std::ranges::none_of(fields, isFloating, &Field::scalar));
    painter.setClipRect(plot());
    paintGroups(painter, plot());
    for (std::size_t curve = 0; curve < fields.size(); ++curve)
        paintCurve(painter, itemsOf<Stroke>(*m_depiction).subspan(curve * m_depiction->width, m_depiction->width),
                   target(), scale, seriesColour(curve));
}

void PictureCanvas::paintHistogram(QPainter& painter) const {
    const std::span<const std::uint64_t> counts = itemsOf<std::uint64_t>(*m_depiction);
    const Interval scale{0, 1.05 * static_cast<double>(std::max<std::uint64_t>(1, std::ranges::max(counts)))};
    const QRectF area = plot();
    const std::vector<Field>& fields = m_scene.choice.fields;
    paintAxes(painter, area, m_depiction->scales.at(1), giveWholeNumbers(fields), scale, true);
    const double width = area.width() / static_cast<double>(counts.size());
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        // One value among millions still shows.
        const double height = std::max(2.0, area.height() * scale.shareOf(static_cast<double>(counts[bin])));
        if (counts[bin] > 0)
            painter.fillRect(
                QRectF(area.left() + width * static_cast<double>(bin), area.bottom() - height, width - 1, height),
                seriesColour(0));
    }
}

void PictureCanvas::paintPlane(QPainter& painter) const {
    const QRectF area = content() & plot();
    if (hasColourBar())
        paintColourBar(painter, area);
    painter.setClipRect(plot());
    const bool isClear = m_scene.choice.kind == PictureKind::Image && m_scene.choice.fields.size() > 3 &&
                         !areOpaque(itemsOf<std::uint32_t>(*m_depiction));
    if (isClear)
        painter.fillRect(target() & plot(), chequers());
    painter.drawImage(target(),
                      imageOf(*m_depiction, isClear ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32));
    paintGroups(painter, area);
    if (m_scene.minus) { // Or a picture of no difference would have no edge.
        painter.setPen(theme().border);
        painter.drawRect(area.adjusted(0, 0, -1, -1));
    }
}

void PictureCanvas::paintColourBar(QPainter& painter, const QRectF& beside) const {
    const Interval& scale = m_depiction->scales.at(0);
    const Ramp& ramp = rampFor(m_shown.view, m_scene.minus.has_value());
    const QImage colours(reinterpret_cast<const uchar*>(ramp.data()), 256, 1, QImage::Format_RGB32);
    const double line = fontMetrics().height();
    painter.setPen(theme().dim);
    const std::vector<Field>& fields = m_scene.choice.fields;
    const bool isWhole = giveWholeNumbers(fields) && scale.low < scale.high;
    if (isColourBarBelow()) {
        const QRectF bar(beside.left() + line, beside.bottom() + 6, beside.width() - 2 * line, 6);
        painter.drawImage(bar, colours);
        for (const Tick& tick : ticksIn(scale, bar.width() / line / 4, isWhole))
            writeAt(painter, {bar.left() + bar.width() * scale.shareOf(tick.value), bar.bottom() + 2},
                    Qt::AlignHCenter | Qt::AlignTop, tick.text);
        return;
    }
    const double height = std::min(plot().height(), std::max(beside.height(), 80.0)) - line / 2;
    const QRectF bar(beside.right() + 8, plot().center().y() - height / 2, 6, height);
    painter.drawImage(bar, colours.transformed(QTransform().rotate(-90)));
    for (const Tick& tick : ticksIn(scale, bar.height() / line / 2, isWhole))
        writeAt(painter, {bar.right() + 4, bar.bottom() - bar.height() * scale.shareOf(tick.value)},
                Qt::AlignLeft | Qt::AlignVCenter, tick.text);
}

void PictureCanvas::paintGroups(QPainter& painter, const QRectF& area) const {
    if (!m_scene.groups)
        return;
    const QRectF whole = content();
    const auto forEachBorder = [&](std::size_t axis, double start, double length, double from, double to, auto draw) {
        const double cell = length / static_cast<double>(m_scene.choice.volume[axis]);
        const double group = cell * static_cast<double>(m_scene.groups->size[axis]);
        const double first = start + cell * static_cast<double>(m_scene.groups->offset[axis]);
        for (auto index = std::llround(std::max(0.0, std::ceil((from - first) / group)));
             group >= 4 && first + group * static_cast<double>(index) <= to; ++index)
            draw(first + group * static_cast<double>(index));
    };
    painter.setPen(QColor(255, 140, 60, 200));
    forEachBorder(0, whole.left(), whole.width(), area.left(), area.right(),
                  [&](double x) { painter.drawLine(QLineF(x, area.top(), x, area.bottom())); });
    if (isPlane())
        forEachBorder(1, whole.top(), whole.height(), area.top(), area.bottom(),
                      [&](double y) { painter.drawLine(QLineF(area.left(), y, area.right(), y)); });
}

void PictureCanvas::paintPoints(QPainter& painter) const {
    const QRectF area = plot();
    const std::vector<Interval>& bounds = m_depiction->scales;
    const Projection project(m_shown.view, bounds);
    // Bit k of a corner's number says which end of axis k it is at.
    const std::size_t axes = turns() ? 3 : 2;
    const auto corner = [&](std::size_t number) {
        Projection::Point point{};
        for (std::size_t axis = 0; axis < axes; ++axis)
            point[axis] = (number >> axis & 1) != 0 ? bounds[axis].high : bounds[axis].low;
        const Projection::Point place = project(point);
        return area.topLeft() +
               QPointF(place[0] * area.width() / m_shown.view.width, place[1] * area.height() / m_shown.view.height);
    };
    painter.setClipRect(area);
    painter.fillRect(area, night);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QColor(255, 255, 255, 34));
    for (std::size_t number = 0; !m_isBare && number < (1U << axes); ++number)
        for (std::size_t axis = 0; axis < axes; ++axis)
            if ((number >> axis & 1) == 0)
                painter.drawLine(corner(number), corner(number | 1U << axis));
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.drawImage(area, imageOf(*m_depiction));
    if (m_isBare)
        return;
    painter.setPen(QColor(255, 255, 255, 150));
    for (std::size_t axis = 0; axis < axes; ++axis) {
        const QString name = qs(m_scene.choice.fields[axis].name);
        writeAt(painter, (corner(0) + corner(1U << axis)) / 2, Qt::AlignCenter, name.section('.', -1));
        writeAt(painter,
                area.bottomLeft() + QPointF(8, -4 - fontMetrics().height() * static_cast<int>(axes - axis - 1)),
                Qt::AlignLeft | Qt::AlignBottom,
                name + qs(fmt::format("  {:.3g} to {:.3g}", bounds[axis].low, bounds[axis].high)));
    }
}

void PictureCanvas::paintHeading(QPainter& painter) const {
    const QRectF area = isPlane() ? content() & plot() : plot();
    QPointF place(std::max(area.left(), 8.0), std::max(3.0, area.top() - fontMetrics().height() - 3));
    const auto write = [&](const QString& text, const QColor& colour) {
        painter.setPen(colour);
        writeAt(painter, place, Qt::AlignLeft | Qt::AlignTop, text);
        place.rx() += text.isEmpty() ? 0 : fontMetrics().horizontalAdvance(text) + 12;
    };
    write(m_scene.title, theme().text);
    const std::vector<Field>& fields = m_scene.choice.fields;
    for (std::size_t curve = 0; m_scene.choice.kind == PictureKind::Line && curve < fields.size(); ++curve)
        write(qs(fields[curve].name), seriesColour(curve));
    if (m_depiction->nans == 0)
        return;
    const QString nans = qs(counted(m_depiction->nans, "NaN"));
    painter.fillRect(QRectF(place - QPointF(4, 0), fontMetrics().size(0, nans) + QSize(8, 0)), theme().base);
    write(nans, QColor(nanColour));
}

} // namespace kp
