#include "ui/compare/compare_pane.h"

#include "base/lists.h"
#include "document/qt_text.h"
#include "jobs/compare/comparison_file.h"
#include "ui/widgets/file_dialog.h"
#include "ui/widgets/parts.h"

namespace kp {
namespace {

QLabel* makeEmptyHint(const QString& text) {
    QLabel* hint = makeLabel("hint");
    hint->setText(text);
    hint->setWordWrap(true);
    hint->setAlignment(Qt::AlignCenter);
    hint->setMargin(16);
    return hint;
}

} // namespace

ComparePane::ComparePane()
    : m_pin(makeButton("pinBaseline", "", "Pin as baseline",
                       [this] { m_baseline = m_pin->isChecked() ? m_comparison->asBaseline() : Baseline(); })),
      m_hint(makeEmptyHint("Tick devices in the Devices pane, then press Compare to run the kernel on each.")),
      m_messages(makeLabel("hint", "comparisonMessages")) {
    const auto addView = [this](const QString& name, QWidget* view) {
        m_choice->addItem(name);
        m_views->addWidget(view);
    };
    addView("Summary", m_summary);
    addView("Values", m_values);
    for (const auto& [name, kind] :
         {std::pair("Times", Chart::Kind::Times), std::pair("Histograms", Chart::Kind::Histograms),
          std::pair("Roofline", Chart::Kind::Roofline)})
        addView(name, m_charts.emplace_back(new Chart(kind)));
    addView("Properties that differ", m_properties);
    m_choice->setObjectName("compareView");
    m_choice->setToolTip("What to show");
    connect(m_choice, &QComboBox::currentIndexChanged, m_views, &QStackedWidget::setCurrentIndex);

    m_pin->setCheckable(true);
    m_pin->setToolTip("While pinned, each run is timed, and says whether it is faster, slower or within noise");
    QToolButton* peaks = makeButton("measurePeaks", "", "Measure peaks", [this] { emit peaksRequested(); });
    peaks->setToolTip("Find the bandwidth and arithmetic peak of each device that has none yet");
    m_bar->setLayout(
        makeRow({m_choice, nullptr, m_pin, peaks,
                 makeButton("saveComparison", "export", "Save as CSV, JSON or Markdown", [this] { save(); })}));
    m_messages->setWordWrap(true);
    m_messages->setAlignment(Qt::AlignTop);
    m_messages->setMaximumHeight(3 * fontMetrics().lineSpacing() + 6);
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(m_hint, 1);
    column->addWidget(m_bar);
    column->addWidget(m_views, 1);
    column->addWidget(m_messages);
    for (QWidget* part : std::initializer_list<QWidget*>{m_bar, m_views, m_messages})
        part->hide();
    setFocusProxy(m_choice);
}

void ComparePane::display(const SharedComparison& comparison) {
    m_comparison = comparison;
    m_hint->hide();
    m_bar->show();
    m_views->show();
    const TextTable summary = summaryTable(*comparison);
    m_summary->display(summary, [=](std::size_t row, std::size_t column) {
        return column > 0 && summary[row][0] == statusHeading &&
               comparison->devices[column - 1].outcome.status != Status::Ok;
    });
    m_properties->display(propertyTable(mapped(comparison->devices, [](auto& result) { return result.device; })));
    m_values->display(comparison);
    for (Chart* chart : m_charts)
        chart->display(comparison);

    Messages messages = comparison->messages();
    std::ranges::stable_sort(messages, std::greater(), &Message::severity);
    m_messages->setText(qs(join(mapped(messages, [](const Message& message) { return message.text; }), "\n")));
    m_messages->setToolTip(plainTip(m_messages->text()));
    m_messages->setVisible(!messages.empty());
}

void ComparePane::setOutdated(bool isOutdated) {
    setDimmed(m_views, isOutdated);
}

void ComparePane::unpin() {
    m_baseline.clear();
    m_pin->setChecked(false);
}

void ComparePane::save() {
    if (const auto path = askForTarget(this, "Save the Comparison", m_folder / "comparison.csv",
                                       "CSV (*.csv);;JSON (*.json);;Markdown (*.md)"))
        showingFailureIn(m_messages, [&] {
            saveComparison(*path, *m_comparison);
            m_messages->setText("Saved " + qs(path->string()));
        });
}

} // namespace kp
