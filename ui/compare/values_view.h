#pragma once

#include "document/background/job_tracker.h"
#include "jobs/compare/comparison_tables.h"
#include "ui/compare/charts.h"
#include "ui/compare/text_table_view.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

namespace kp {

/// The devices' values side by side, a page at a time.
class ValuesView : public QWidget {
public:
    ValuesView();

    /// Opens at the first difference. Null empties it.
    void display(SharedComparison comparison);

private:
    void openBuffer();
    /// Shows `element`, or with a direction the nearest difference beyond it.
    void goTo(std::uint64_t element, std::optional<Direction> direction = {});
    void showPage(const ValuesPage& page, std::uint64_t element);
    std::uint64_t currentElement() const;

    SharedComparison m_comparison;
    ValuesPage m_page;
    QComboBox* m_buffers = new QComboBox;
    QLineEdit* m_index = new QLineEdit;
    QLabel* m_note;
    TextTableView* m_table = new TextTableView("comparedValues");
    JobTracker m_reads;
};

} // namespace kp
