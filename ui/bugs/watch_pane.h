#pragma once

#include "jobs/watch/watch_job.h"
#include "ui/buffers/grid_view.h"

#include <QLabel>
#include <QSlider>
#include <QSpinBox>

namespace kp {

class WatchGrid;

/// An expression's value for every work-item, laid out like the launch.
class WatchPane : public QWidget {
    Q_OBJECT

public:
    WatchPane();

    /// Without a result the grid is emptied.
    void display(const WatchPoint& point, std::shared_ptr<const WatchResult> result);
    void dim();
    const GridModel& model() const;

signals:
    void requested(const kp::WatchPoint& point);

private:
    void requestAgain();
    void showPass(int pass);

    WatchPoint m_point;
    WatchGrid* m_grid;
    QWidget* m_tools = new QWidget;
    QLineEdit* m_expression = new QLineEdit;
    QLabel* m_place = new QLabel;
    QSpinBox* m_launch = new QSpinBox;
    QSlider* m_pass = new QSlider(Qt::Horizontal);
    QLabel* m_passLabel = new QLabel;
    QLabel* m_note;
};

} // namespace kp
