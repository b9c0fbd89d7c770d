#pragma once

#include "jobs/compare/compare_job.h"

#include <QWidget>

namespace kp {

using SharedComparison = std::shared_ptr<const Comparison>;

/// A picture of the devices that have real times.
class Chart : public QWidget {
public:
    enum class Kind { Times, Histograms, Roofline };

    explicit Chart(Kind kind) : m_kind(kind) {}

    void display(SharedComparison comparison);

private:
    void paintEvent(QPaintEvent* event) override;

    Kind m_kind;
    SharedComparison m_comparison;
};

} // namespace kp
