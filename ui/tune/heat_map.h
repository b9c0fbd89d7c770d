#pragma once

#include "jobs/tune/tuning.h"

#include <QWidget>

namespace kp {

using SharedTuning = std::shared_ptr<const Tuning>;

/// Two axes of a sweep. A cell shows the best time among the configurations that have its two values.
class HeatMap : public QWidget {
public:
    void display(SharedTuning tuning, std::size_t across, std::size_t down);

private:
    void paintEvent(QPaintEvent* event) override;

    SharedTuning m_tuning;
    std::size_t m_across = 0;
    std::size_t m_down = 0;
};

} // namespace kp
