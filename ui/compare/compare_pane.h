#pragma once

#include "ui/compare/values_view.h"

#include <QStackedWidget>
#include <QToolButton>

namespace kp {

/// A comparison as a summary, values side by side, charts, and the properties in which the devices differ.
class ComparePane : public QWidget {
    Q_OBJECT

public:
    ComparePane();

    void display(const SharedComparison& comparison);
    /// Dims results that no longer belong to the text.
    void setOutdated(bool isOutdated);
    /// Empty unless one is pinned.
    const Baseline& baseline() const { return m_baseline; }
    void unpin();
    /// Where saving is offered.
    void setFolder(Path folder) { m_folder = std::move(folder); }

signals:
    void peaksRequested();

private:
    void save();

    SharedComparison m_comparison;
    Baseline m_baseline;
    Path m_folder;
    QWidget* m_bar = new QWidget;
    QComboBox* m_choice = new QComboBox;
    QStackedWidget* m_views = new QStackedWidget;
    TextTableView* m_summary = new TextTableView("comparison");
    TextTableView* m_properties = new TextTableView("comparedProperties");
    ValuesView* m_values = new ValuesView;
    std::vector<Chart*> m_charts;
    QToolButton* m_pin;
    QLabel* m_hint;
    QLabel* m_messages;
};

} // namespace kp
