#pragma once

#include "ui/buffers/grid_model.h"

#include <QAbstractScrollArea>
#include <QLineEdit>

namespace kp {

/// A table of any length: it asks its model only for the cells in view. Painting is in grid_painting.cpp, and the
/// keyboard and mouse in grid_input.cpp.
class GridView : public QAbstractScrollArea {
    Q_OBJECT

public:
    /// What is in view and what is chosen.
    struct Place {
        CellPosition first;
        CellPosition current;
        CellPosition anchor;
    };

    explicit GridView(GridModel& model);

    Place place() const { return {m_first, m_current, m_anchor}; }
    void setPlace(const Place& place);

    CellPosition current() const { return m_current; }
    CellArea selection() const;
    void setCurrent(CellPosition position, bool extend = false);
    /// Empty if the cell is not in view.
    QRect rectOf(const CellPosition& position) const;
    std::optional<CellPosition> cellAt(QPoint point) const;
    /// Shown while there are no columns.
    void setHint(const QString& hint);
    /// Forgets how wide the columns have grown.
    void resetWidths();

signals:
    void selectionChanged();
    void entered(const kp::CellPosition& position, const QString& text);
    void editRefused(const kp::CellPosition& position);
    void copyRequested();
    void pasteRequested();

private:
    struct VisibleColumn {
        std::uint64_t column;
        int left;
        int width;
    };

    int rowHeight() const { return m_codeMetrics.height() + 5; }
    int headerHeight() const { return 2 * fontMetrics().height() + 10; }
    int gutterWidth() const;
    std::uint64_t pageRows() const;
    std::vector<VisibleColumn> visibleColumns() const;
    void reshape();
    void scrollTo(CellPosition first);
    bool growColumns(const std::vector<VisibleColumn>& columns, Range rows);
    void paintCells(QPainter& painter, const std::vector<VisibleColumn>& columns, Range rows);
    void paintHeader(QPainter& painter, const std::vector<VisibleColumn>& columns);
    void paintGutter(QPainter& painter, Range rows);
    void beginEdit(const std::optional<QString>& typed);
    void endEdit(bool keep);
    bool moveByKey(const QKeyEvent& event);

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

    GridModel& m_model;
    QFont m_codeFont;
    QFontMetrics m_codeMetrics;
    std::vector<int> m_widths; ///< Of each band's columns.
    CellPosition m_first;
    CellPosition m_current;
    CellPosition m_anchor;
    QPoint m_wheelRest;
    QLineEdit* m_editor;
    QString m_hint;
};

} // namespace kp
