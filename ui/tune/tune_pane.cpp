#include "ui/tune/tune_pane.h"

#include "base/lists.h"
#include "document/tools/sweeping.h"
#include "ui/tune/sweep_rows.h"
#include "ui/widgets/parts.h"

namespace kp {

TunePane::TunePane(Workbench& workbench)
    : FrontObserver(workbench), m_apply(makeButton("applyConfiguration", "", "Apply", [this] { apply(); })),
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
    connect(m_budget, &QComboBox::currentIndexChanged, this, [this] {
        const QVariant seconds = m_budget->currentData();
        source().part<Sweeping>().setBudget(seconds.isValid() ? Timeout(seconds.toInt()) : std::nullopt);
    });
    m_apply->setToolTip("Put the chosen configuration, or else the best, into the setup");
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(4);
    m_summary->setWordWrap(true);

    QVBoxLayout* column = makeColumn(this);
    column->addLayout(makeRow({m_choice, m_across, m_down, nullptr, m_budget, m_apply}));
    column->addWidget(m_views, 1);
    column->addWidget(m_progress);
    column->addWidget(m_messages);
    column->addWidget(m_summary);
    setFocusProxy(m_choice);
    display(std::make_shared<Tuning>(), true);
    m_messages->hide();
}

void TunePane::enter() {
    const Sweeping& sweeping = source().part<Sweeping>();
    if (const SetupDocument* setup = source().setup())
        for (const auto signal : {&SetupDocument::edited, &SetupDocument::adopted})
            observe(
                *setup, signal, [this] { showSweep(); }, Qt::QueuedConnection);
    showSweep();
    m_budget->setCurrentIndex(sweeping.budget() ? m_budget->findData(static_cast<int>(sweeping.budget()->count())) : 0);
    m_table->clearSelection();
    display(sweeping.tuning(), !sweeping.isBusy());
    dimIfOutdated();
    observe(sweeping, &Measuring::changed, [this] { showTuning(); });
    observe(source(), &SourceModel::edited, [this] { dimIfOutdated(); });
    const Kept& kept = source().part<Kept>();
    m_choice->setCurrentIndex(kept.view);
    if (kept.chosenRow >= 0)
        m_table->selectRow(kept.chosenRow);
}

void TunePane::leave() {
    const QModelIndexList rows = m_table->selectionModel()->selectedRows();
    source().part<Kept>() = {m_choice->currentIndex(), rows.isEmpty() ? -1 : rows.front().row()};
}

void TunePane::editSweep() {
    m_choice->setCurrentIndex(m_views->indexOf(m_sweep));
    m_sweep->setFocus();
}

void TunePane::showSweep() {
    m_sweep->setRows(source().setup() ? sweepRows({source().setup()}) : Rows());
}

void TunePane::showTuning() {
    const Sweeping& sweeping = source().part<Sweeping>();
    display(sweeping.tuning(), !sweeping.isBusy());
    dimIfOutdated();
    if (sweeping.isBusy() && !sweeping.tuning()->space && m_views->currentWidget() == m_sweep)
        m_choice->setCurrentIndex(m_views->indexOf(m_table));
}

void TunePane::display(const SharedTuning& tuning, bool isFinished) {
    const Configuration selected = selectedEvaluation() ? selectedEvaluation()->configuration : Configuration();
    if (!m_tuning || tuning->space != m_tuning->space)
        for (QComboBox* axis : {m_across, m_down}) {
            axis->clear();
            axis->addItems(tuning->space ? qs(namesOf(tuning->space->axes)) : QStringList());
            axis->setCurrentIndex(axis == m_down && axis->count() > 1 ? 1 : 0);
        }
    m_tuning = tuning;
    const std::vector<const Evaluation*> ranking = tuning->ranking();
    m_table->display(tuning->space ? evaluationTable(*tuning) : TextTable(),
                     [tuning, ranking](std::size_t row, std::size_t column) {
                         return column == tuning->space->axes.size() && !ranking[row - 1]->timing;
                     });
    if (const auto again = std::ranges::find(ranking, selected, &Evaluation::configuration); again != ranking.end())
        m_table->selectRow(static_cast<int>(again - ranking.begin()));
    showHeatMap();
    m_apply->setEnabled(tuning->quickest() != nullptr);
    m_progress->setVisible(!isFinished);
    m_progress->setRange(0, tuning->space ? static_cast<int>(tuning->space->configurations.size()) : 0);
    m_progress->setValue(static_cast<int>(tuning->evaluations.size()));

    if (tuning->space)
        m_summary->setText(qs(tuning->summary()));
    else
        m_summary->setText(isFinished ? "Press Tune to verify and time each configuration on the chosen device."
                                      : "Preparing…");
}

void TunePane::showMessages() {
    Messages messages = m_tuning->messages;
    if (source().part<Sweeping>().isOutdated()) // Their edits are for the text as it was.
        for (Message& message : messages)
            message.fixes.clear();
    m_messages->displayMessages(messages);
    m_messages->setVisible(!messages.empty());
    m_messages->setMaximumHeight(5 * fontMetrics().lineSpacing() + 12);
}

void TunePane::showHeatMap() {
    for (QComboBox* axis : {m_across, m_down})
        axis->setVisible(m_views->currentWidget() == m_heatMap && axis->count() > 2);
    m_heatMap->display(m_tuning, std::max(0, m_across->currentIndex()), std::max(0, m_down->currentIndex()));
}

void TunePane::dimIfOutdated() {
    const bool isOutdated = source().part<Sweeping>().isOutdated();
    showMessages();
    setDimmed(m_table, isOutdated);
    setDimmed(m_heatMap, isOutdated);
    setDimmed(m_summary, isOutdated && m_tuning->space);
}

const Evaluation* TunePane::selectedEvaluation() const {
    const QModelIndexList rows = m_table->selectionModel()->selectedRows();
    return rows.isEmpty() ? nullptr : m_tuning->ranking().at(rows.front().row());
}

void TunePane::apply() {
    const SharedTuning tuning = m_tuning;
    const Evaluation* chosen = selectedEvaluation() ? selectedEvaluation() : tuning->quickest();
    showingFailureIn(m_summary, [&] {
        const std::string values = tuning->space->trialOf(chosen->configuration).label();
        if (!chosen->timing)
            refuse("{} failed, so it is not applied. {}", values, chosen->reason);
        source().setup()->edit("apply a configuration",
                               [&](Setup& setup) { tuning->space->trialOf(chosen->configuration).applyTo(setup); });
        m_summary->setText(
            qs("Applied " + values + (tuning->doubts.empty() ? "." : ", although " + describe(tuning->doubts) + ".")));
    });
    setDimmed(m_summary, false);
}

} // namespace kp
