#include "ui/tune/tune_pane.h"

#include "base/lists.h"
#include "ui/tune/sweep_rows.h"
#include "ui/widgets/parts.h"

namespace kp {

TunePane::TunePane()
    : m_apply(makeButton("applyConfiguration", "", "Apply", [this] { apply(); })),
      m_summary(makeLabel("hint", "tuneSummary")) {
    m_choice->setObjectName("tuneView");
    m_choice->setToolTip("What to show");
    m_choice->addItems({"Sweep", "Results", "Heat map"});
    for (QWidget* view : std::initializer_list<QWidget*>{m_sweep, m_table, m_heatMap})
        m_views->addWidget(view);
    connect(m_choice, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_views->setCurrentIndex(index);
        showHeatMap();
    });
    for (const auto& [axis, tip] : {std::pair(m_across, "Across"), std::pair(m_down, "Down")}) {
        axis->setToolTip(tip);
        axis->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(axis, &QComboBox::activated, this, &TunePane::showHeatMap);
    }
    m_budget->setToolTip("With a time budget, Tune tries a random sample of the configurations");
    m_budget->addItem("No time limit");
    for (const auto& [name, seconds] : {std::pair("10 seconds", 10), std::pair("1 minute", 60),
                                        std::pair("10 minutes", 600), std::pair("1 hour", 3600)})
        m_budget->addItem(name, seconds);
    m_apply->setToolTip("Put the chosen configuration, or else the best, into the setup");
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(4);
    m_summary->setWordWrap(true);

    QVBoxLayout* column = makeColumn(this);
    column->addLayout(makeRow({m_choice, m_across, m_down, nullptr, m_budget, m_apply}));
    column->addWidget(m_views, 1);
    column->addWidget(m_progress);
    column->addWidget(m_summary);
    setFocusProxy(m_choice);
    display(std::make_shared<Tuning>(), true);
}

void TunePane::setDocument(SetupDocument* document) {
    if (m_view.document)
        m_view.document->disconnect(this);
    m_view.document = document;
    if (document)
        for (const auto signal : {&SetupDocument::edited, &SetupDocument::adopted})
            connect(document, signal, this, &TunePane::showSweep, Qt::QueuedConnection);
    showSweep();
    display(std::make_shared<Tuning>(), true);
    setOutdated(false);
    m_choice->setCurrentIndex(m_views->indexOf(m_sweep));
}

void TunePane::editSweep() {
    m_choice->setCurrentIndex(m_views->indexOf(m_sweep));
    m_sweep->setFocus();
}

void TunePane::showSweep() {
    m_sweep->setRows(m_view.document ? sweepRows(m_view) : Rows());
}

void TunePane::begin() {
    display(std::make_shared<Tuning>(), false);
    setOutdated(false);
    if (m_views->currentWidget() == m_sweep)
        m_choice->setCurrentIndex(m_views->indexOf(m_table));
}

void TunePane::display(const SharedTuning& tuning, bool isFinished) {
    const Configuration selected = selectedTrial() ? selectedTrial()->configuration : Configuration();
    if (!m_tuning || tuning->space != m_tuning->space)
        for (QComboBox* axis : {m_across, m_down}) {
            axis->clear();
            axis->addItems(tuning->space ? qs(namesOf(tuning->space->axes)) : QStringList());
            axis->setCurrentIndex(axis == m_down && axis->count() > 1 ? 1 : 0);
        }
    m_tuning = tuning;
    const std::vector<const Trial*> ranking = tuning->ranking();
    m_table->display(tuning->space ? trialTable(*tuning) : TextTable(),
                     [tuning, ranking](std::size_t row, std::size_t column) {
                         return column == tuning->space->axes.size() && !ranking[row - 1]->timing;
                     });
    if (const auto again = std::ranges::find(ranking, selected, &Trial::configuration); again != ranking.end())
        m_table->selectRow(static_cast<int>(again - ranking.begin()));
    showHeatMap();
    m_apply->setEnabled(tuning->best() != nullptr);
    m_progress->setVisible(!isFinished);
    m_progress->setRange(0, tuning->space ? static_cast<int>(tuning->space->configurations.size()) : 0);
    m_progress->setValue(static_cast<int>(tuning->trials.size()));

    Strings lines = mapped(tuning->messages, [](const Message& message) { return message.text; });
    lines.resize(std::min<std::size_t>(lines.size(), 3));
    if (tuning->space)
        lines.push_back(tuning->summary());
    m_summary->setText(!lines.empty() ? qs(join(lines, "\n"))
                       : isFinished   ? "Press Tune to verify and time each configuration on the chosen device."
                                      : "Preparing…");
}

void TunePane::showHeatMap() {
    for (QComboBox* axis : {m_across, m_down})
        axis->setVisible(m_views->currentWidget() == m_heatMap && axis->count() > 2);
    m_heatMap->display(m_tuning, std::max(0, m_across->currentIndex()), std::max(0, m_down->currentIndex()));
}

void TunePane::setOutdated(bool isOutdated) {
    setDimmed(m_table, isOutdated);
    setDimmed(m_heatMap, isOutdated);
    setDimmed(m_summary, isOutdated && m_tuning->space);
}

Timeout TunePane::budget() const {
    return m_budget->currentData().isValid() ? Timeout(m_budget->currentData().toInt()) : std::nullopt;
}

const Trial* TunePane::selectedTrial() const {
    const QModelIndexList rows = m_table->selectionModel()->selectedRows();
    return rows.isEmpty() ? nullptr : m_tuning->ranking().at(rows.front().row());
}

void TunePane::apply() {
    const SharedTuning tuning = m_tuning;
    const Trial* trial = selectedTrial() ? selectedTrial() : tuning->best();
    showingFailureIn(m_summary, [&] {
        const std::string values = tuning->space->describe(trial->configuration);
        if (!trial->timing)
            refuse("{} failed, so it is not applied. {}", values, trial->reason);
        m_view.document->edit("apply a configuration",
                              [&](Setup& setup) { tuning->space->apply(trial->configuration, setup); });
        m_summary->setText(qs("Applied " + values + "."));
    });
    setDimmed(m_summary, false);
}

} // namespace kp
