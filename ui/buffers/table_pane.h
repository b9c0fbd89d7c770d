#pragma once

#include "document/setup_document.h"
#include "jobs/run/outcome.h"
#include "ui/buffers/buffer_table.h"
#include "ui/buffers/grid_view.h"

#include <QComboBox>
#include <QLabel>
#include <QPointer>
#include <QToolButton>

namespace kp {

/// The buffers' table and its tools. Edits, the clipboard and files are in table_transfers.cpp.
class TablePane : public QWidget {
    Q_OBJECT

public:
    TablePane();

    /// Empties the table.
    void setDocument(SetupDocument* document);
    void displayPlan(const Outcome& outcome);
    void displayResults(const Outcome& outcome, bool areCurrent);
    void dimResults();

    void askForIndex();
    void goTo(const Series& series, std::uint64_t element);
    void goToMismatch(Direction direction);
    /// Asks for a file to start `buffer` from; by default, the buffer of the current cell.
    void chooseFile(std::string buffer = {});
    void chooseTarget();
    void importFile(const std::string& buffer, const Path& path);
    void saveSeries(const Series& series, const Path& path);

    BufferTable& table() { return m_table; }
    GridView& view() { return *m_view; }

private:
    void fillViewChoices();
    void goToIndex();
    void summarise();
    void say(const QString& text);
    /// Sets the cells from `corner` on as one edit, or refuses and sets none.
    void enter(const CellPosition& corner, const std::vector<Strings>& rows);
    void copy();
    std::string textOf(const CellArea& area, const BufferPages& pages) const;
    void paste();
    void offerMenu(const QPoint& point);
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    QPointer<SetupDocument> m_document;
    std::vector<BufferMatch> m_mismatches;
    std::vector<Series> m_gridChoices;
    BufferReader m_reader;
    BufferTable m_table{m_reader};
    GridView* m_view = new GridView(m_table);
    QComboBox* m_viewChoice = new QComboBox;
    QLineEdit* m_index = new QLineEdit;
    QWidget* m_mismatchTools = new QWidget;
    QLabel* m_mismatchCount = new QLabel;
    QLabel* m_statistics;
    QLabel* m_error;
};

} // namespace kp
