#include "ui/buffers/grid_view.h"

#include "ui/theme/theme.h"

#include <QEvent>
#include <QScrollBar>

namespace kp {
namespace {

/// A scroll bar counts in ints, so in a very long table each of its steps is several rows.
std::uint64_t stepFor(std::uint64_t count) {
    return (count >> 30) + 1;
}

Range spanOf(std::uint64_t a, std::uint64_t b) {
    return {std::min(a, b), std::max(a, b) - std::min(a, b) + 1};
}

} // namespace

GridView::GridView(GridModel& model)
    : m_model(model), m_codeFont(codeFont()), m_codeMetrics(m_codeFont), m_editor(new QLineEdit(viewport())) {
    setFocusPolicy(Qt::StrongFocus);
    m_editor->setFont(m_codeFont);
    m_editor->setAlignment(Qt::AlignRight);
    m_editor->hide();
    m_editor->installEventFilter(this);
    connect(&model, &GridModel::changed, viewport(), qOverload<>(&QWidget::update));
    connect(&model, &GridModel::reshaped, this, &GridView::reshape);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        if (const std::uint64_t step = stepFor(m_model.rowCount());
            m_first.row / step != static_cast<std::uint64_t>(value))
            scrollTo({value == verticalScrollBar()->maximum() ? UINT64_MAX : value * step, m_first.column});
    });
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        if (const std::uint64_t step = stepFor(m_model.columnCount());
            m_first.column / step != static_cast<std::uint64_t>(value))
            scrollTo({m_first.row, value * step});
    });
}

CellArea GridView::selection() const {
    return m_model.columnCount() == 0
               ? CellArea()
               : CellArea{spanOf(m_anchor.row, m_current.row), spanOf(m_anchor.column, m_current.column)};
}

void GridView::setPlace(const Place& place) {
    m_first = place.first;
    m_current = place.current;
    m_anchor = place.anchor;
    reshape();
}

void GridView::setHint(const QString& hint) {
    m_hint = hint;
    viewport()->update();
}

void GridView::resetWidths() {
    m_widths.clear();
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    for (const Band& band : m_model.bands()) {
        const int heading = std::max(QFontMetrics(bold).horizontalAdvance(band.title + "  " + band.note),
                                     fontMetrics().horizontalAdvance(band.subtitle)) +
                            20;
        m_widths.push_back(std::max(m_codeMetrics.horizontalAdvance("00000") + 14,
                                    heading / static_cast<int>(std::min<std::uint64_t>(band.columns.count, 100)) + 1));
    }
    scrollTo(m_first);
}

void GridView::changeEvent(QEvent* event) {
    QAbstractScrollArea::changeEvent(event);
    if (!changesTheme(*event) || m_codeFont == codeFont())
        return;
    m_codeFont = codeFont();
    m_codeMetrics = QFontMetrics(m_codeFont);
    m_editor->setFont(m_codeFont);
    resetWidths();
}

void GridView::reshape() {
    endEdit(false);
    for (CellPosition* position : {&m_current, &m_anchor})
        *position = {std::min(position->row, std::max<std::uint64_t>(m_model.rowCount(), 1) - 1),
                     std::min(position->column, std::max<std::uint64_t>(m_model.columnCount(), 1) - 1)};
    resetWidths();
    emit selectionChanged();
}

int GridView::gutterWidth() const {
    return m_codeMetrics.horizontalAdvance(
               m_model.rowTitle(std::max<std::uint64_t>(m_model.rowCount(), 1) - 1).rightJustified(3, '0')) +
           18;
}

std::uint64_t GridView::pageRows() const {
    return std::max(1, (viewport()->height() - headerHeight()) / rowHeight());
}

std::vector<GridView::VisibleColumn> GridView::visibleColumns() const {
    std::vector<VisibleColumn> columns;
    int left = gutterWidth();
    for (std::uint64_t column = m_first.column; column < m_model.columnCount() && left < viewport()->width();
         ++column) {
        columns.push_back({column, left, m_widths[m_model.bandOf(column)]});
        left += columns.back().width;
    }
    return columns;
}

void GridView::scrollTo(CellPosition first) {
    const std::uint64_t rows = m_model.rowCount();
    const std::uint64_t lastTop = rows - std::min(rows, pageRows());
    std::uint64_t lastLeft = m_model.columnCount();
    for (int room = viewport()->width() - gutterWidth();
         lastLeft > 0 && ((room -= m_widths[m_model.bandOf(lastLeft - 1)]) >= 0 || lastLeft == m_model.columnCount());)
        --lastLeft;
    first = {std::min(first.row, lastTop), std::min(first.column, lastLeft)};
    if (std::exchange(m_first, first) != first)
        endEdit(true);
    const auto place = [](QScrollBar& bar, std::uint64_t count, std::uint64_t last, std::uint64_t now) {
        bar.setPageStep(static_cast<int>(std::max<std::uint64_t>(1, (count - last) / stepFor(count))));
        bar.setRange(0, std::max(bar.maximum(), static_cast<int>(last / stepFor(count))));
        bar.setValue(static_cast<int>(now / stepFor(count)));
        bar.setMaximum(static_cast<int>(last / stepFor(count)));
    };
    place(*verticalScrollBar(), rows, lastTop, first.row);
    place(*horizontalScrollBar(), m_model.columnCount(), lastLeft, first.column);
    viewport()->update();
}

void GridView::setCurrent(CellPosition position, bool extend) {
    if (m_model.columnCount() == 0)
        return;
    endEdit(true);
    m_current = {std::min(position.row, m_model.rowCount() - 1), std::min(position.column, m_model.columnCount() - 1)};
    if (!extend)
        m_anchor = m_current;

    std::uint64_t leftmost =
        m_current.column; // The furthest left that the view can begin and still show the cell whole.
    for (int room = viewport()->width() - gutterWidth() - m_widths[m_model.bandOf(leftmost)];
         leftmost > 0 && (room -= m_widths[m_model.bandOf(leftmost - 1)]) >= 0;)
        --leftmost;
    scrollTo({std::clamp(m_first.row, m_current.row - std::min(m_current.row, pageRows() - 1), m_current.row),
              std::clamp(m_first.column, leftmost, m_current.column)});
    emit selectionChanged();
}

QRect GridView::rectOf(const CellPosition& position) const {
    for (const VisibleColumn& column : visibleColumns())
        if (column.column == position.column && position.row - m_first.row <= pageRows())
            return {column.left, headerHeight() + static_cast<int>(position.row - m_first.row) * rowHeight(),
                    column.width, rowHeight()};
    return {};
}

std::optional<CellPosition> GridView::cellAt(QPoint point) const {
    for (const VisibleColumn& column : visibleColumns())
        if (point.x() < column.left + column.width)
            return CellPosition{
                std::min(m_first.row + std::max(0, point.y() - headerHeight()) / rowHeight(), m_model.rowCount() - 1),
                column.column};
    return std::nullopt;
}

void GridView::resizeEvent(QResizeEvent*) {
    scrollTo(m_first);
}

} // namespace kp
