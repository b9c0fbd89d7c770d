#pragma once

#include "document/models/front_observer.h"
#include "ui/buffers/buffer_table.h"
#include "ui/buffers/grid_view.h"

#include <QComboBox>
#include <QLabel>
#include <QPointer>
#include <QToolButton>

namespace kp {

/// The buffers' table and its tools. Edits, the clipboard and files are in table_transfers.cpp.
class TablePane : public QWidget, FrontObserver {
    Q_OBJECT

public:
    explicit TablePane(Workbench& workbench);

    void askForIndex();
    void goTo(const Series& series, std::uint64_t element);
    /// To its input or its result, whichever the table has of the buffer; `role` if both.
    void goTo(const std::string& buffer, Role role, std::uint64_t element);
    void goToMismatch(Direction direction);
    /// Asks for a file to start `buffer` from; by default, the buffer of the current cell.
    void chooseFile(std::string buffer = {});
    void chooseTarget();
    void importFile(const std::string& buffer, const Path& path);
    void saveSeries(const Series& series, const Path& path);

    BufferTable& table() { return m_table; }
    GridView& view() { return *m_view; }

private:
    struct Kept {
        BufferTable::Shown table;
        GridView::Place place;
        int serial = 0; ///< Of the results that were read.
    };

    void enter() override;
    void leave() override;
    void showPlan();
    void showValues();
    void showMismatches();
    void dimResults();
    void showFailure(const Failure& failure);
    void fillViewChoices();
    void goToIndex();
    void summarise();
    void say(const QString& text);
    /// Sets the cells from `corner` on as one edit, or refuses and sets none.
    void setCells(const CellPosition& corner, const std::vector<Strings>& rows);
    void copy();
    std::string textOf(const CellArea& area, const BufferPages& pages) const;
    void paste();
    void offerMenu(const QPoint& point);
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    int m_serial = 0; ///< Of the results on show.
    std::vector<BufferMatch> m_mismatches;
    std::vector<Series> m_gridChoices;
    BufferTable m_table;
    GridView* m_view = new GridView(m_table);
    QComboBox* m_viewChoice = new QComboBox;
    QComboBox* m_form = new QComboBox;
    QLineEdit* m_index = new QLineEdit;
    QWidget* m_mismatchTools = new QWidget;
    QLabel* m_mismatchCount = new QLabel;
    QLabel* m_statistics;
    QLabel* m_error;
    QLabel* m_givenUp;
    JobTracker m_summaries;
    JobTracker m_searches;
    JobTracker m_copies;
    JobTracker m_transfers;
};

} // namespace kp
