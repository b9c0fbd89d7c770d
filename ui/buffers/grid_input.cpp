#include "document/qt_text.h"
#include "ui/buffers/grid_view.h"

#include <QKeyEvent>
#include <QToolTip>

namespace kp {
namespace {

std::uint64_t shifted(std::uint64_t position, std::int64_t distance) {
    return distance < 0 ? position - std::min<std::uint64_t>(position, -distance) : position + distance;
}

} // namespace

bool GridView::moveByKey(const QKeyEvent& event) {
    const bool far = event.modifiers() & Qt::ControlModifier;
    const auto page = static_cast<std::int64_t>(pageRows());
    const std::uint64_t lastRow = m_model.bands()[m_model.bandOf(m_current.column)].rows - 1;
    CellPosition to = m_current;
    switch (event.key()) {
    case Qt::Key_Up: to.row = far ? 0 : shifted(to.row, -1); break;
    case Qt::Key_Down: to.row = far ? lastRow : to.row + 1; break;
    case Qt::Key_Left: to.column = far ? 0 : shifted(to.column, -1); break;
    case Qt::Key_Right: to.column = far ? UINT64_MAX : to.column + 1; break;
    case Qt::Key_PageUp: to.row = shifted(to.row, -page); break;
    case Qt::Key_PageDown: to.row = shifted(to.row, page); break;
    case Qt::Key_Home: to = {far ? 0 : to.row, 0}; break;
    case Qt::Key_End: to = {far ? UINT64_MAX : to.row, UINT64_MAX}; break;
    default: return false;
    }
    setCurrent(to, event.modifiers() & Qt::ShiftModifier);
    return true;
}

void GridView::keyPressEvent(QKeyEvent* event) {
    if (m_model.columnCount() == 0 || m_editor->isVisible() || moveByKey(*event))
        return;
    if (event->matches(QKeySequence::Copy)) {
        emit copyRequested();
    } else if (event->matches(QKeySequence::Paste)) {
        emit pasteRequested();
    } else if (event->matches(QKeySequence::SelectAll)) {
        m_anchor = {m_model.rowCount() - 1, m_model.columnCount() - 1};
        setCurrent({}, true);
    } else if (event->key() == Qt::Key_F2 || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        beginEdit({});
    } else if (!event->text().isEmpty() && event->text()[0].isPrint() && !(event->modifiers() & Qt::ControlModifier)) {
        beginEdit(event->text());
    } else {
        event->ignore();
    }
}

void GridView::beginEdit(const std::optional<QString>& typed) {
    if (!m_model.isEditable(m_current))
        return emit editRefused(m_current);
    setCurrent(m_current);
    m_editor->setGeometry(rectOf(m_current).adjusted(0, -2, std::max(0, 110 - rectOf(m_current).width()), 2));
    m_editor->setText(typed.value_or(m_model.cell(m_current).text));
    m_editor->setModified(typed.has_value());
    if (!typed)
        m_editor->selectAll();
    m_editor->show();
    m_editor->setFocus();
}

void GridView::endEdit(bool keep) {
    if (m_editor->isHidden())
        return;
    const bool entersText = keep && m_editor->isModified();
    m_editor->setModified(false);
    if (m_editor->hasFocus())
        setFocus();
    m_editor->hide();
    if (entersText)
        emit entered(m_current, m_editor->text());
}

bool GridView::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_editor && event->type() == QEvent::FocusOut &&
        static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
        endEdit(true);
    if (watched != m_editor || event->type() != QEvent::KeyPress)
        return QAbstractScrollArea::eventFilter(watched, event);
    switch (static_cast<QKeyEvent*>(event)->key()) {
    case Qt::Key_Escape: endEdit(false); return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Down: setCurrent({m_current.row + 1, m_current.column}); return true;
    case Qt::Key_Up: setCurrent({shifted(m_current.row, -1), m_current.column}); return true;
    case Qt::Key_Tab: setCurrent({m_current.row, m_current.column + 1}); return true;
    default: return false;
    }
}

void GridView::mousePressEvent(QMouseEvent* event) {
    const std::optional<CellPosition> cell = cellAt(event->pos());
    if (!cell || (event->button() == Qt::RightButton && selection().contains(*cell)))
        return;
    if (event->pos().y() >= headerHeight())
        return setCurrent(*cell, event->modifiers() & Qt::ShiftModifier);
    // The title selects its whole band, and a column's own title that column.
    endEdit(true);
    const Band& band = m_model.bands()[m_model.bandOf(cell->column)];
    const Range columns = event->pos().y() < headerHeight() / 2 ? band.columns : Range{cell->column, 1};
    m_anchor = {band.rows - 1, columns.end() - 1};
    setCurrent({0, columns.first}, true);
}

void GridView::mouseMoveEvent(QMouseEvent* event) {
    if (const std::optional<CellPosition> cell = cellAt(event->pos());
        cell && event->buttons() & Qt::LeftButton && event->pos().y() >= headerHeight())
        setCurrent(*cell, true);
}

void GridView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (cellAt(event->pos()) == m_current && event->pos().y() >= headerHeight())
        beginEdit({});
}

void GridView::wheelEvent(QWheelEvent* event) {
    constexpr int perRow = 40;
    constexpr int perColumn = 120;
    m_wheelRest -= event->modifiers() & Qt::ShiftModifier ? event->angleDelta().transposed() : event->angleDelta();
    scrollTo({shifted(m_first.row, m_wheelRest.y() / perRow), shifted(m_first.column, m_wheelRest.x() / perColumn)});
    m_wheelRest = {m_wheelRest.x() % perColumn, m_wheelRest.y() % perRow};
}

bool GridView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<CellPosition> cell = cellAt(help->pos());
    const QString tip = !cell                              ? QString()
                        : help->pos().y() < headerHeight() ? m_model.bands()[m_model.bandOf(cell->column)].tip
                                                           : m_model.tip(*cell);
    QToolTip::showText(help->globalPos(), plainTip(tip), viewport());
    return true;
}

} // namespace kp
