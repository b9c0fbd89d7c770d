#include "ui/compare/charts.h"

#include "document/qt_text.h"
#include "jobs/compare/comparison_tables.h"
#include "jobs/compare/timing_text.h"
#include "ui/pictures/axes.h"
#include "ui/theme/theme.h"

#include <QPainter>

#include <cmath>

namespace kp {
namespace {

using Finished = std::vector<const DeviceResult*>;

void write(QPainter& painter, const QRectF& box, int alignment, const std::string& text, const QColor& colour) {
    painter.setPen(colour);
    painter.drawText(box, alignment,
                     painter.fontMetrics().elidedText(qs(text), Qt::ElideRight, static_cast<int>(box.width())));
}

/// Gives each device a strip of `area`, titled with its name and time, and has `paint` fill the rest of it.
void forEachStrip(QPainter& painter, const QRectF& area, const Finished& results, double tallest,
                  const std::function<void(const Timing&, const QRectF&, const QColor&)>& paint) {
    const double line = painter.fontMetrics().height() + 2;
    const double height = std::min(area.height() / static_cast<double>(results.size()), line + tallest);
    for (std::size_t index = 0; index < results.size(); ++index) {
        const DeviceResult& result = *results[index];
        const QRectF strip(area.left(), area.top() + height * static_cast<double>(index), area.width(), height - 6);
        const std::string time = describe(*result.timing) + ", " + counted(result.timing->samples.size(), "sample");
        write(painter, strip, Qt::AlignRight, time, theme().text);
        write(painter, strip.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(qs(time)) - 12, 0), Qt::AlignLeft,
              result.device.id + "  " + result.device.info.name, theme().dim);
        paint(*result.timing, strip.adjusted(0, line, 0, 0), seriesColour(index));
    }
}

void paintTimes(QPainter& painter, const QRectF& area, const Finished& results) {
    double longest = 0;
    for (const DeviceResult* result : results)
        longest = std::max(longest, result->timing->quantile(0.75));
    forEachStrip(painter, area, results, 26, [&](const Timing& timing, const QRectF& box, const QColor& colour) {
        const auto x = [&](double share) {
            return box.left() + std::max(1.0, box.width() * timing.quantile(share) / longest);
        };
        painter.fillRect(QRectF(box.topLeft(), QPointF(x(0.5), box.bottom())), colour);
        painter.setPen(QPen(theme().text, 1.5));
        painter.drawLine(QLineF(x(0.25), box.center().y(), x(0.75), box.center().y()));
    });
}

void paintHistogram(QPainter& painter, const Timing& timing, const QRectF& box, const QColor& colour) {
    // The slowest few share the last bin, or one outlier would squeeze all the rest into the first.
    const double low = timing.samples.front();
    const double high = std::max(timing.quantile(0.97), low * 1.01);
    constexpr int bins = 48;
    std::array<int, bins> counts{};
    for (const double sample : timing.samples)
        ++counts.at(static_cast<std::size_t>(std::min<double>(bins - 1, bins * (sample - low) / (high - low))));
    const QRectF plot = box.adjusted(0, 0, 0, -painter.fontMetrics().height());
    const double width = plot.width() / bins;
    for (int bin = 0; bin < bins; ++bin)
        painter.fillRect(QRectF(plot.left() + bin * width, plot.bottom(), width - 1,
                                -plot.height() * counts.at(bin) / std::ranges::max(counts)),
                         colour);
    const double median = plot.left() + plot.width() * (timing.median() - low) / (high - low);
    painter.setPen(QPen(theme().text, 1, Qt::DashLine));
    painter.drawLine(QLineF(median, plot.top(), median, plot.bottom()));
    painter.setPen(theme().border);
    painter.drawLine(plot.bottomLeft(), plot.bottomRight());
    write(painter, box, Qt::AlignLeft | Qt::AlignBottom, humanTime(low), theme().dim);
    write(painter, box, Qt::AlignRight | Qt::AlignBottom, humanTime(high) + " or more", theme().dim);
}

/// Whole powers of ten around some values.
struct Decades {
    int low = std::numeric_limits<int>::max();
    int high = std::numeric_limits<int>::min();

    void include(double value) {
        low = std::min(low, static_cast<int>(std::floor(std::log10(value / 1.5))));
        high = std::max(high, static_cast<int>(std::ceil(std::log10(value * 1.5))));
    }
    double shareOf(double value) const { return (std::log10(value) - low) / (high - low); }
};

void paintRoofline(QPainter& painter, const QRectF& area, const Finished& results) {
    const auto intensityOf = [](const DeviceResult* result) {
        return *result->gigaflops() / *result->gigabytesPerSecond();
    };
    const auto ridgeOf = [](const Peaks& peaks) { return peaks.gigaflops / peaks.gigabytesPerSecond; };
    Decades across;
    Decades up;
    for (const DeviceResult* result : results) {
        across.include(intensityOf(result));
        across.include(ridgeOf(*result->peaks));
        up.include(*result->gigaflops());
        up.include(result->peaks->gigaflops);
    }
    const double line = painter.fontMetrics().height();
    const QRectF plot = area.adjusted(3 * line, line + 6, -line, -line - 2);
    const auto at = [&](double intensity, double gigaflops) {
        return QPointF(plot.left() + plot.width() * across.shareOf(intensity),
                       plot.bottom() - plot.height() * up.shareOf(gigaflops));
    };
    const double left = std::pow(10, across.low);
    const double right = std::pow(10, across.high);
    const auto rule = [&](const QLineF& gridLine, const QRectF& box, int alignment, double value) {
        painter.setPen(theme().border);
        painter.drawLine(gridLine);
        write(painter, box, alignment, fmt::format("{:g}", value), theme().dim);
    };
    for (int decade = across.low; decade <= across.high; ++decade) {
        const double x = at(std::pow(10, decade), 1).x();
        rule({x, plot.top(), x, plot.bottom()}, {x - 40, plot.bottom() + 2, 80, line}, Qt::AlignCenter,
             std::pow(10, decade));
    }
    for (int decade = up.low; decade <= up.high; ++decade) {
        const double y = at(1, std::pow(10, decade)).y();
        rule({plot.left(), y, plot.right(), y}, {plot.left() - 86, y - line / 2, 80, line}, Qt::AlignRight,
             std::pow(10, decade));
    }
    write(painter, area, Qt::AlignLeft, "GFLOP/s against operations a byte. Lines: the peaks. Dots: the kernel.",
          theme().dim);
    painter.setClipRect(plot);
    for (std::size_t index = 0; index < results.size(); ++index) {
        const Peaks& peaks = *results[index]->peaks;
        const QPointF kernel = at(intensityOf(results[index]), *results[index]->gigaflops());
        painter.setPen(QPen(seriesColour(index), 2));
        painter.setBrush(seriesColour(index));
        painter.drawPolyline(QPolygonF{at(left, left * peaks.gigabytesPerSecond), at(ridgeOf(peaks), peaks.gigaflops),
                                       at(right, peaks.gigaflops)});
        painter.drawEllipse(kernel, 3.5, 3.5);
        write(painter,
              {plot.left(), plot.bottom() - line * static_cast<double>(results.size() - index) - 4, plot.width() - 6,
               line},
              Qt::AlignRight, results[index]->device.id, seriesColour(index));
    }
}

void paintHint(QPainter& painter, const QRect& area, const QString& text) {
    painter.setPen(theme().dim);
    painter.drawText(area.adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
}

} // namespace

void Chart::display(SharedComparison comparison) {
    m_comparison = std::move(comparison);
    update();
}

void Chart::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().base);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!m_comparison)
        return;
    Finished results;
    for (const DeviceResult& result : m_comparison->devices)
        if (result.hasRealTimes() && result.timing->samples.front() > 0)
            results.push_back(&result);
    if (results.empty())
        return paintHint(painter, rect(), "No device has real times.");
    const QRectF area = rect().adjusted(12, 8, -12, -4);
    if (m_kind == Kind::Times)
        return paintTimes(painter, area, results);
    if (m_kind == Kind::Histograms)
        return forEachStrip(painter, area, results, 200,
                            [&](const Timing& timing, const QRectF& box, const QColor& colour) {
                                paintHistogram(painter, timing, box, colour);
                            });
    if (std::erase_if(results, [](auto* result) { return !result->gigaflops() || !result->gigabytesPerSecond(); });
        results.empty())
        return paintHint(
            painter, rect(),
            "A roofline needs the bytes moved and the operations of one run. Give both in the Build pane.");
    if (std::erase_if(results, [](auto* result) { return !result->peaks; }); results.empty())
        return paintHint(painter, rect(), "Press Measure peaks. It takes some seconds, once for each device.");
    paintRoofline(painter, area, results);
}

} // namespace kp
