#pragma once

#include "setup/display/controls.h"

#include <QLabel>
#include <QScrollArea>
#include <QSlider>

namespace kp {

/// A slider for each constant that has a range. It hides when there are none.
class SliderPanel : public QScrollArea {
    Q_OBJECT

public:
    SliderPanel();

    void display(const std::vector<SliderPlan>& sliders);

signals:
    void moved(const std::string& name, const std::string& value);

private:
    struct Line {
        SliderPlan plan;
        QSlider* slider;
        QLabel* value;
    };

    void rebuild(const std::vector<SliderPlan>& sliders);

    std::vector<Line> m_lines;
};

} // namespace kp
