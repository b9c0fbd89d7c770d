#include "ui/pictures/axes.h"

#include "ui/theme/theme.h"

#include <cmath>

namespace kp {

std::vector<Tick> ticksIn(const Interval& interval, double most, bool areWhole) {
    const double rough = (interval.high / 2 - interval.low / 2) / std::max(most, 2.0) * 2;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = std::max(areWhole ? 1.0 : 0.0, power * (rough <= power       ? 1
                                                                : rough <= 2 * power ? 2
                                                                : rough <= 5 * power ? 5
                                                                                     : 10));
    const double largest = std::max(std::abs(interval.low), std::abs(interval.high));
    if (!std::isnormal(step) || largest / step > 1e14)
        return {{interval.valueAt(0.5), QString::number(interval.valueAt(0.5))}};
    const int digits = areWhole && largest < 1e8 ? 15 : std::max(5, 2 + static_cast<int>(std::log10(largest / step)));
    std::vector<Tick> ticks;
    for (auto multiple = std::llround(std::ceil(interval.low / step - 1e-9));; ++multiple) {
        const double value = static_cast<double>(multiple) * step;
        if (!(value - step * 1e-9 <= interval.high))
            return ticks;
        ticks.push_back({value, QString::number(value, 'g', digits)});
    }
}

QColor seriesColour(std::size_t series) {
    const Theme& t = theme();
    const std::array colours{t.accent, t.number, t.success, t.keyword, t.qualifier, t.type};
    return colours[series % colours.size()];
}

void writeAt(QPainter& painter, const QPointF& anchor, Qt::Alignment alignment, const QString& text) {
    painter.drawText(QRectF(anchor, QSizeF(0, 0)), static_cast<int>(alignment) | Qt::TextDontClip, text);
}

void paintAxes(QPainter& painter, const QRectF& plot, const Interval& x, bool isXWhole, const Interval& y,
               bool isYWhole) {
    const QFontMetrics metrics = painter.fontMetrics();
    const auto mark = [&](const QLineF& rule, const QPointF& anchor, Qt::Alignment alignment, const Tick& tick) {
        painter.setPen(tick.value == 0 ? theme().handle : theme().hover);
        painter.drawLine(rule);
        painter.setPen(theme().dim);
        writeAt(painter, anchor, alignment, tick.text);
    };
    for (const Tick& tick : ticksIn(x, plot.width() / metrics.horizontalAdvance("00000000000"), isXWhole)) {
        const double place = plot.left() + plot.width() * x.shareOf(tick.value);
        mark({place, plot.top(), place, plot.bottom()}, {place, plot.bottom() + 3}, Qt::AlignHCenter | Qt::AlignTop,
             tick);
    }
    for (const Tick& tick : ticksIn(y, plot.height() / metrics.height() / 1.8, isYWhole)) {
        const double place = plot.bottom() - plot.height() * y.shareOf(tick.value);
        const double right = std::max<double>(plot.left() - 6, metrics.horizontalAdvance(tick.text) + 2);
        mark({plot.left(), place, plot.right(), place}, {right, place}, Qt::AlignRight | Qt::AlignVCenter, tick);
    }
}

} // namespace kp
