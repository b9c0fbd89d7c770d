#include "ui/buffers/grid_view.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace kp {
namespace {

constexpr int padding = 7;
constexpr int widestColumn = 320;

QColor backgroundOf(GridCell::Tone tone) {
    return tone == GridCell::Tone::Changed    ? theme().changed
           : tone == GridCell::Tone::Mismatch ? theme().mismatch
                                              : theme().lit;
}

void drawText(QPainter& painter, const QRect& rect, Qt::Alignment side, const QString& text, const QColor& colour) {
    const QRect inner = rect.adjusted(padding, 0, -padding + 1, 0);
    painter.setPen(colour);
    painter.drawText(inner, static_cast<int>(side | Qt::AlignVCenter),
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, inner.width() + 1));
}

} // namespace

void GridView::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().base);
    if (m_model.columnCount() == 0) {
        painter.setPen(theme().dim);
        painter.drawText(viewport()->rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, m_hint);
        return;
    }
    const Range rows{m_first.row, std::min(pageRows() + 1, m_model.rowCount() - m_first.row)};
    if (growColumns(visibleColumns(), rows))
        QMetaObject::invokeMethod(
            this, [this] { scrollTo(m_first); }, Qt::QueuedConnection);
    const std::vector<VisibleColumn> columns = visibleColumns();
    m_model.willShow({rows, {m_first.column, columns.size()}});
    paintCells(painter, columns, rows);
    paintGutter(painter, rows);
    paintHeader(painter, columns);
}

/// Columns widen to their longest text and do not narrow again, so that scrolling does not make them jump about.
bool GridView::growColumns(const std::vector<VisibleColumn>& columns, Range rows) {
    const std::vector<int> before = m_widths;
    const qreal character = QFontMetricsF(m_codeFont).horizontalAdvance('0');
    for (const VisibleColumn& column : columns) {
        qsizetype longest = 0;
        for (std::uint64_t row = rows.first; row < rows.end(); ++row)
            longest = std::max(longest, m_model.cell({row, column.column}).text.size());
        const int needed = std::max(qCeil(character * static_cast<qreal>(longest)),
                                    fontMetrics().horizontalAdvance(m_model.columnTitle(column.column)));
        int& width = m_widths[m_model.bandOf(column.column)];
        width = std::max(width, std::min(widestColumn, needed + 2 * padding + 2));
    }
    return m_widths != before;
}

void GridView::paintCells(QPainter& painter, const std::vector<VisibleColumn>& columns, Range rows) {
    const CellArea selected = selection();
    const bool showsSelection = selected.rows.count > 1 || selected.columns.count > 1;
    painter.setFont(m_codeFont);
    for (const VisibleColumn& column : columns) {
        const Band& band = m_model.bands()[m_model.bandOf(column.column)];
        const std::uint64_t inBand = column.column - band.columns.first + 1;
        const bool endsGroup = band.groupSize.count > 0 && inBand % band.groupSize.count == 0;
        QRect rect(column.left, headerHeight(), column.width, rowHeight());
        for (std::uint64_t row = rows.first; row < std::min(rows.end(), band.rows);
             ++row, rect.translate(0, rowHeight())) {
            const GridCell cell = m_model.cell({row, column.column});
            if (showsSelection && selected.contains({row, column.column}))
                painter.fillRect(rect, theme().selection);
            else if (cell.tone != GridCell::Tone::Plain)
                painter.fillRect(rect, backgroundOf(cell.tone));
            drawText(painter, rect, Qt::AlignRight, cell.text,
                     cell.dimmed                             ? theme().faint
                     : cell.tone == GridCell::Tone::Mismatch ? theme().error
                                                             : theme().text);
            if (band.groupSize.first > 0 && (row + 1) % band.groupSize.first == 0)
                painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme().faint);
            if (endsGroup)
                painter.fillRect(rect.right(), rect.top(), 1, rect.height(), theme().faint);
        }
        if (inBand == band.columns.count && !endsGroup)
            painter.fillRect(rect.right(), 0, 1, viewport()->height(), theme().border);
    }
    painter.setPen(QPen(hasFocus() ? theme().accent : theme().handle, 1.5));
    painter.setRenderHint(QPainter::Antialiasing);
    if (const QRect rect = rectOf(m_current); !rect.isEmpty() && (hasFocus() || m_current != CellPosition()))
        painter.drawRoundedRect(QRectF(rect).adjusted(0.75, 0.75, -0.75, -0.75), 2, 2);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void GridView::paintGutter(QPainter& painter, Range rows) {
    QRect rect(0, headerHeight(), gutterWidth(), rowHeight());
    for (std::uint64_t row = rows.first; row < rows.end(); ++row, rect.translate(0, rowHeight()))
        drawText(painter, rect, Qt::AlignRight, m_model.rowTitle(row),
                 row == m_current.row ? theme().dim : theme().faint);
    painter.fillRect(rect.right(), 0, 1, viewport()->height(), theme().border);
}

void GridView::paintHeader(QPainter& painter, const std::vector<VisibleColumn>& columns) {
    const int line = fontMetrics().height() + 1;
    painter.fillRect(0, 0, viewport()->width(), headerHeight(), theme().window);
    painter.fillRect(0, headerHeight() - 1, viewport()->width(), 1, theme().border);
    painter.fillRect(0, 0, viewport()->width(), 1, theme().border);
    painter.fillRect(gutterWidth() - 1, 0, 1, headerHeight(), theme().border);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    for (const VisibleColumn& column : columns) {
        const Band& band = m_model.bands()[m_model.bandOf(column.column)];
        const QString title = m_model.columnTitle(column.column);
        painter.setFont(font());
        drawText(painter, {column.left, 4 + line, column.width, line}, title.isEmpty() ? Qt::AlignLeft : Qt::AlignRight,
                 title.isEmpty() ? band.subtitle : title, theme().dim);
        if (column.column + 1 == band.columns.end())
            painter.fillRect(column.left + column.width - 1, 0, 1, headerHeight(), theme().border);
        if (column.column != band.columns.first && column.column != m_first.column)
            continue;
        const QRect rect(column.left, 4,
                         static_cast<int>(std::min<std::uint64_t>(band.columns.end() - column.column, columns.size())) *
                             column.width,
                         line);
        drawText(painter, rect.adjusted(QFontMetrics(bold).horizontalAdvance(band.title) + 5, 0, 0, 0), Qt::AlignLeft,
                 band.note, theme().dim);
        painter.setFont(bold);
        drawText(painter, rect, Qt::AlignLeft, band.title, theme().text);
    }
}

} // namespace kp
