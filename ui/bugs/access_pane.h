#pragma once

#include "jobs/run/outcome.h"
#include "ui/buffers/table_pane.h"

#include <QTreeWidget>

namespace kp {

class LocalMemoryGrid;

/// After a check: who read and wrote the table's current cell. Choosing a work-item lights up all its cells, in the
/// table and in a grid of its group's local memory. It also marks the cells that nothing wrote.
class AccessPane : public QWidget {
    Q_OBJECT

public:
    explicit AccessPane(TablePane& table);

    /// An outcome that is not a check's empties the pane.
    void display(const Outcome& outcome);

signals:
    void placeChosen(const kp::Location& where);
    void cellChosen();

private:
    void askAboutCell();
    void list(const std::string& cell, const CellHistory& history);
    void light(const WorkItem& item);
    void fetchUnwritten(const std::vector<Slice>& slices);
    void decorate(const BufferTable::Address& address, GridCell& cell) const;

    TablePane& m_table;
    Outcome m_outcome;
    std::vector<Touch> m_touches;
    Footprint m_footprint;
    std::vector<std::pair<Slice, Bytes>> m_unwritten;
    QLabel* m_title;
    QTreeWidget* m_list = new QTreeWidget;
    LocalMemoryGrid* m_localMemory;
    GridView* m_localView;
    BufferReader m_reader;
};

} // namespace kp
