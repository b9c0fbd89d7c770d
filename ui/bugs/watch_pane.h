#pragma once

#include "document/models/front_observer.h"
#include "document/tools/watching.h"
#include "ui/buffers/grid_view.h"

#include <QLabel>
#include <QSlider>
#include <QSpinBox>

namespace kp {

class WatchGrid;

/// An expression's value for every work-item, laid out like the launch.
class WatchPane : public QWidget, FrontObserver {
    Q_OBJECT

public:
    explicit WatchPane(Workbench& workbench);

    const GridModel& model() const;

private:
    struct Kept {
        int pass = 0;
        GridView::Place place;
    };

    void enter() override;
    void leave() override;
    void display(const WatchPoint& point, std::shared_ptr<const WatchResult> result);
    void requestAgain();
    void showPass(int pass);

    WatchGrid* m_grid;
    GridView* m_view;
    QWidget* m_tools = new QWidget;
    QLineEdit* m_expression = new QLineEdit;
    QLabel* m_place = new QLabel;
    QSpinBox* m_launch = new QSpinBox;
    QSlider* m_pass = new QSlider(Qt::Horizontal);
    QLabel* m_passLabel = new QLabel;
    QLabel* m_note;
};

} // namespace kp
