#include "ui/compare/compare_pane.h"

#include "base/lists.h"
#include "document/qt_text.h"
#include "document/tools/comparing.h"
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

ComparePane::ComparePane(Workbench& workbench)
    : FrontObserver(workbench), m_pin(makeButton("pinBaseline", "", "Pin as baseline",
                                                 [this] { source().part<Comparing>().setPinned(m_pin->isChecked()); })),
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
    QToolButton* peaks =
        makeButton("measurePeaks", "", "Measure peaks", [this] { source().part<Comparing>().compare(true); });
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
    display(nullptr);
    setFocusProxy(m_choice);
}

void ComparePane::enter() {
    const Comparing& comparing = source().part<Comparing>();
    const auto dim = [&] { setDimmed(m_views, comparing.isOutdated()); };
    m_choice->setCurrentIndex(source().part<Kept>().view);
    showAndObserve(comparing, &Measuring::changed, [&, dim] {
        if (comparing.comparison() != m_comparison)
            display(comparing.comparison());
        m_pin->setChecked(comparing.isPinned());
        dim();
    });
    observe(source(), &SourceModel::edited, dim);
}

void ComparePane::leave() {
    source().part<Kept>().view = m_choice->currentIndex();
}

void ComparePane::display(const SharedComparison& comparison) {
    m_comparison = comparison;
    m_hint->setVisible(!comparison);
    for (QWidget* part : std::initializer_list<QWidget*>{m_bar, m_views, m_messages})
        part->setVisible(comparison != nullptr);
    m_values->display(comparison);
    for (Chart* chart : m_charts)
        chart->display(comparison);
    if (!comparison)
        return;
    const TextTable summary = summaryTable(*comparison);
    m_summary->display(summary, [=](std::size_t row, std::size_t column) {
        return column > 0 && summary[row][0] == statusHeading &&
               comparison->devices[column - 1].outcome.status != Status::Ok;
    });
    m_properties->display(propertyTable(mapped(comparison->devices, [](auto& result) { return result.device; })));

    Messages messages = comparison->messages();
    std::ranges::stable_sort(messages, std::greater(), &Message::severity);
    m_messages->setText(qs(join(mapped(messages, [](const Message& message) { return message.text; }), "\n")));
    m_messages->setToolTip(plainTip(m_messages->text()));
    m_messages->setVisible(!messages.empty());
}

void ComparePane::save() {
    if (const auto path =
            askForTarget(this, "Save the Comparison", source().setup()->path().parent_path() / "comparison.csv",
                         "CSV (*.csv);;JSON (*.json);;Markdown (*.md)"))
        showingFailureIn(m_messages, [&] {
            source().protectInputsFrom(*path);
            saveComparison(*path, *m_comparison);
            m_messages->setText("Saved " + qs(path->string()));
        });
}

} // namespace kp
