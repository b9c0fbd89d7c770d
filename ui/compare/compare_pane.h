#pragma once

#include "document/models/front_observer.h"
#include "ui/compare/values_view.h"

#include <QStackedWidget>
#include <QToolButton>

namespace kp {

/// A comparison as a summary, values side by side, charts, and the properties in which the devices differ.
class ComparePane : public QWidget, FrontObserver {
    Q_OBJECT

public:
    explicit ComparePane(Workbench& workbench);

private:
    struct Kept {
        int view = 0;
    };

    void enter() override;
    void leave() override;
    /// Null empties the pane.
    void display(const SharedComparison& comparison);
    void save();

    SharedComparison m_comparison;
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
