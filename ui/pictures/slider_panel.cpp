#include "ui/pictures/slider_panel.h"

#include "document/qt_text.h"
#include "ui/widgets/parts.h"

namespace kp {

SliderPanel::SliderPanel() {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizeAdjustPolicy(AdjustToContents);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    setFocusPolicy(Qt::NoFocus);
    hide();
}

void SliderPanel::display(const std::vector<SliderPlan>& sliders) {
    if (!std::ranges::equal(sliders, m_lines, [](auto& plan, auto& line) { return plan.name == line.plan.name; }))
        rebuild(sliders);
    for (std::size_t index = 0; index < sliders.size(); ++index) {
        Line& line = m_lines[index];
        line.plan = sliders[index];
        const QSignalBlocker blocker(line.slider);
        line.slider->setMaximum(line.plan.positions);
        line.slider->setSingleStep(std::max(1, line.plan.positions / 100));
        line.slider->setPageStep(std::max(1, line.plan.positions / 10));
        line.slider->setValue(line.plan.positionOf(line.plan.value));
        line.value->setText(QString::number(line.plan.value, 'g', line.plan.isWhole ? 15 : 6));
    }
    setVisible(!sliders.empty());
}

void SliderPanel::rebuild(const std::vector<SliderPlan>& sliders) {
    m_lines.clear();
    auto* sheet = new QWidget;
    auto* grid = new QGridLayout(sheet);
    grid->setContentsMargins(8, 6, 8, 2);
    grid->setVerticalSpacing(2);
    constexpr int perRow = 2;
    for (const SliderPlan& plan : sliders) {
        const auto index = static_cast<int>(m_lines.size());
        const Line& line = m_lines.emplace_back(Line{plan, new QSlider(Qt::Horizontal), new QLabel});
        line.slider->setObjectName(qs("slider " + plan.name));
        line.slider->setAccessibleName(qs(plan.name));
        line.value->setProperty("role", "hint");
        line.value->setMinimumWidth(fontMetrics().horizontalAdvance("-0.00000"));
        const int column = index % perRow * 3;
        grid->addWidget(new QLabel(qs(plan.name)), index / perRow, column);
        grid->addWidget(line.slider, index / perRow, column + 1);
        grid->addWidget(line.value, index / perRow, column + 2);
        connect(line.slider, &QSlider::valueChanged, this, [=, this](int position) {
            const SliderPlan now = m_lines[index].plan;
            emit moved(now.name, now.textAt(position));
        });
    }
    if (QWidget* old = takeWidget())
        old->deleteLater();
    setWidget(sheet);
    constexpr int mostRowsInView = 4;
    const int rows = std::max(1, grid->rowCount());
    setFixedHeight(sheet->sizeHint().height() * std::min(rows, mostRowsInView) / rows);
}

} // namespace kp
