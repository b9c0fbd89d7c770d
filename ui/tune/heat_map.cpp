#include "ui/tune/heat_map.h"

#include "document/qt_text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace kp {

void HeatMap::display(SharedTuning tuning, std::size_t across, std::size_t down) {
    m_tuning = std::move(tuning);
    m_across = across;
    m_down = down;
    update();
}

void HeatMap::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().base);
    if (!m_tuning || !m_tuning->space)
        return;
    const bool isStrip = m_across == m_down;
    const Sweep& across = m_tuning->space->axes.at(m_across);
    const Sweep down = isStrip ? Sweep{"", {""}} : m_tuning->space->axes.at(m_down);
    const double line = fontMetrics().height();
    const QRectF plot = QRectF(rect()).adjusted(isStrip ? 8 : 4 * line, line + 8, -8, -line - 4);
    const QSizeF size(plot.width() / static_cast<double>(across.values.size()),
                      plot.height() / static_cast<double>(down.values.size()));
    const auto cellAt = [&](std::size_t x, std::size_t y) {
        return QRectF(plot.topLeft() +
                          QPointF(size.width() * static_cast<double>(x), size.height() * static_cast<double>(y)),
                      size);
    };
    const auto writeIfItFits = [&](const QRectF& box, const std::string& text, const QColor& colour) {
        painter.setPen(colour);
        if (fontMetrics().horizontalAdvance(qs(text)) < box.width() && fontMetrics().ascent() <= box.height())
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, qs(text));
    };
    writeIfItFits({0, 4, static_cast<double>(width()), line},
                  across.name + " across" + (isStrip ? "" : ", " + down.name + " down") +
                      ". The stronger the colour, the faster.",
                  theme().dim);
    for (std::size_t x = 0; x < across.values.size(); ++x)
        writeIfItFits({cellAt(x, 0).left(), plot.bottom(), size.width(), line}, across.values[x], theme().dim);
    for (std::size_t y = 0; y < down.values.size(); ++y)
        writeIfItFits({0, cellAt(0, y).top(), plot.left(), size.height()}, down.values[y], theme().dim);

    std::map<std::pair<std::size_t, std::size_t>, const Evaluation*> cells;
    for (const Evaluation* trial : m_tuning->ranking())
        cells.try_emplace({trial->configuration[m_across], isStrip ? 0 : trial->configuration[m_down]}, trial);
    const Evaluation* best = m_tuning->quickest();
    for (const auto& [place, trial] : cells) {
        const QRectF box = cellAt(place.first, place.second).adjusted(0.5, 0.5, -0.5, -0.5);
        if (!trial->timing) {
            painter.fillRect(box, theme().mismatch);
            writeIfItFits(box, std::string(nameOf(trial->status)), theme().error);
            continue;
        }
        const double speed = best->timing->median() / trial->timing->median();
        QColor colour = theme().accentFill;
        colour.setAlphaF(static_cast<float>(0.08 + 0.92 * speed * speed));
        painter.fillRect(box, colour);
        writeIfItFits(box, humanTime(trial->timing->median()), speed > 0.8 ? QColor(Qt::white) : theme().text);
        painter.setPen(QPen(theme().text, 2));
        if (trial == best)
            painter.drawRect(box.adjusted(1, 1, -1, -1));
    }
}

} // namespace kp
