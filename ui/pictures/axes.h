#pragma once

#include "data/pictures/picture_view.h"

#include <QPainter>

namespace kp {

struct Tick {
    double value = 0;
    QString text;
};

/// At most `most` round numbers within `interval`.
std::vector<Tick> ticksIn(const Interval& interval, double most, bool areWhole = false);

/// Rules `plot` at round numbers, and writes those below it and to its left.
void paintAxes(QPainter& painter, const QRectF& plot, const Interval& x, bool isXWhole, const Interval& y,
               bool isYWhole);

/// For the curves of one chart.
QColor seriesColour(std::size_t series);

/// `alignment` says on which side of the text `anchor` lies.
void writeAt(QPainter& painter, const QPointF& anchor, Qt::Alignment alignment, const QString& text);

} // namespace kp
