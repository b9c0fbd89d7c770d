#pragma once

#include "ui/buffers/table_pane.h"

#include <QTreeWidget>

namespace kp {

class LocalMemoryGrid;

/// After a check: who read and wrote the table's current cell. Choosing a work-item lights up all its cells, in the
/// table and in a grid of its group's local memory. It also marks the cells that nothing wrote.
class AccessPane : public QWidget, FrontObserver {
    Q_OBJECT

public:
    AccessPane(Workbench& workbench, TablePane& table);

signals:
    void placeChosen(const kp::Location& where);
    void cellChosen();

private:
    /// The cell that was asked about.
    struct Kept {
        int serial = 0; ///< Of the results.
        std::string cell;
        CellHistory history;
        int chosenRow = -1;
    };

    void enter() override;
    void leave() override;
    void showCheck();
    void askAboutCell();
    void list(const std::string& cell, const CellHistory& history);
    void light(const WorkItem& item);
    void fetchUnwritten(const std::vector<Slice>& slices);
    void decorate(const BufferTable::Address& address, GridCell& cell) const;

    TablePane& m_table;
    Outcome m_outcome; ///< Empty unless the results on show are a check's.
    std::string m_cell;
    CellHistory m_history;
    Footprint m_footprint;
    std::vector<std::pair<Slice, Bytes>> m_unwritten;
    QLabel* m_title;
    QTreeWidget* m_list = new QTreeWidget;
    LocalMemoryGrid* m_localMemory;
    GridView* m_localView;
    JobTracker m_histories;
    JobTracker m_footprints;
    JobTracker m_unwrittenReads;
};

} // namespace kp
