#include "ui/setup/launch_pane.h"

#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

#include <QHeaderView>
#include <QMenu>

namespace kp {
namespace {

StepId idOf(const QTreeWidgetItem* item) {
    return StepId{item->data(0, Qt::UserRole).toUInt()};
}

} // namespace

LaunchPane::LaunchPane() : m_add(makeButton("addStep", "add", "Add a step", [this] { offerSteps(); })) {
    m_steps->setObjectName("steps");
    m_steps->setColumnCount(2);
    m_steps->setHeaderHidden(true);
    m_steps->setRootIsDecorated(false);
    m_steps->setItemsExpandable(false);
    m_steps->setIndentation(16);
    m_steps->header()->setStretchLastSection(false);
    m_steps->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_steps->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    const auto mover = [this](const QString& name, const QString& iconName, const QString& tip, Move move) {
        return m_moves[move] = makeButton(name, iconName, tip, [=, this] {
                   editSteps("move of a step", [&](Setup& setup) {
                       moveStep(setup, m_current, move);
                       return m_current;
                   });
               });
    };
    QToolButton* remove = makeButton("removeStep", "remove", "Remove this step", [this] {
        editSteps("removal of a step", [&](Setup& setup) {
            const std::vector<Step*> steps = allSteps(setup);
            const auto removed = std::ranges::find(steps, m_current, &Step::id);
            const StepId before = removed == steps.begin() ? StepId{} : removed[-1]->id;
            removeStep(setup, m_current);
            return before;
        });
    });
    auto* title = new QLabel("<b>Steps</b>");
    title->setIndent(2);
    QVBoxLayout* column = makeColumn(this);
    column->addLayout(makeRow(
        {title, nullptr, m_add, remove, mover("stepUp", "up", "Move up", Move::Up),
         mover("stepDown", "down", "Move down", Move::Down),
         mover("stepOut", "left", "Move out of the loop", Move::OutOfLoop),
         mover("stepIn", "right", "Move into the loop above", Move::IntoLoop),
         makeButton("runToStep", "run-to", "Run to the end of this step", [this] { emit runToStepRequested(); })}));
    column->addWidget(m_steps);
    column->addWidget(m_sheet, 1);
    setFocusProxy(m_sheet);

    connect(m_steps, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        m_current = item ? idOf(item) : StepId{};
        showSheet();
    });
    // Queued, as the edit rebuilds the item that is still telling of its change.
    connect(m_steps, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        QMetaObject::invokeMethod(
            this,
            [this, id = idOf(item), enabled = item->checkState(0) == Qt::Checked] {
                editSteps(enabled ? "enabling of a step" : "disabling of a step", [&](Setup& setup) {
                    stepAt(setup, id).enabled = enabled;
                    return id;
                });
            },
            Qt::QueuedConnection);
    });
}

void LaunchPane::display(const SetupView& view) {
    m_view = view;
    showSteps();
    showSheet();
}

void LaunchPane::chooseStep(StepId id) {
    m_current = id;
    showSteps();
    showSheet();
}

void LaunchPane::displayRun(const RunResult* run) {
    m_run = run ? std::optional(*run) : std::nullopt;
    m_isRunStale = false;
    showSteps();
}

void LaunchPane::dimRun() {
    // Queued, as an item may still be telling of the change that outdates the run.
    if (m_run && !std::exchange(m_isRunStale, true))
        QMetaObject::invokeMethod(this, &LaunchPane::showSteps, Qt::QueuedConnection);
}

void LaunchPane::showSteps() {
    const QSignalBlocker blocker(m_steps);
    const std::vector<const Step*> steps = m_view.document ? allSteps(m_view.setup()) : std::vector<const Step*>();
    const auto count = static_cast<int>(steps.size());
    if (count > 0 && std::ranges::find(steps, m_current, &Step::id) == steps.end())
        m_current = steps.front()->id;
    addItems(m_steps->invisibleRootItem(), m_view.document ? m_view.setup().steps : std::vector<Step>());
    m_steps->setFixedHeight(std::clamp(count, 1, 6) * std::max(m_steps->sizeHintForRow(0), fontMetrics().height() + 4) +
                            2);
    m_steps->viewport()->update();
}

void LaunchPane::addItems(QTreeWidgetItem* parent, const std::vector<Step>& steps) {
    while (parent->childCount() > std::ssize(steps))
        delete parent->child(parent->childCount() - 1);
    for (int index = 0; index < std::ssize(steps); ++index) {
        const Step& step = steps[index];
        QTreeWidgetItem* item = index < parent->childCount() ? parent->child(index) : new QTreeWidgetItem(parent);
        item->setData(0, Qt::UserRole, static_cast<unsigned>(step.id));
        item->setText(0, qs((step.launch() ? step.launch()->kernel : "loop") +
                            (step.repeat.given() ? "  × " + step.repeat.text : "")));
        item->setCheckState(0, step.enabled ? Qt::Checked : Qt::Unchecked);
        const std::vector<StepTime> times = m_run && !m_run->usesHostClock() ? m_run->steps : std::vector<StepTime>();
        const auto time = std::ranges::find(times, step.id, &StepTime::step);
        item->setText(1, m_run && m_run->nextStep == step.id ? "◀ next "
                         : time == times.end()               ? QString()
                                                             : qs(humanTime(time->milliseconds) + " "));
        item->setToolTip(1, time == times.end() ? QString() : qs(fmt::format("Launches: {}", time->launches)));
        item->setData(1, Qt::ForegroundRole, m_isRunStale ? theme().faint : QVariant());
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        if (step.id == m_current)
            m_steps->setCurrentItem(item);
        addItems(item, step.loop() ? *step.loop() : Step::Loop());
        item->setExpanded(true);
    }
}

void LaunchPane::showSheet() {
    m_sheet->setRows(m_view.document ? launchRows(m_view, m_current) : Rows());
    for (const auto& [move, button] : m_moves) {
        Setup steps{.steps = m_view.document ? m_view.setup().steps : std::vector<Step>()};
        button->setEnabled(!steps.steps.empty() && moveStep(steps, m_current, move));
    }
}

void LaunchPane::offerSteps() {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Signature& kernel : m_view.analysis->kernels)
        menu->addAction(qs("Launch " + kernel.name), this, [this, name = kernel.name] {
            editSteps("new step", [&](Setup& setup) { return insertStepAfter(setup, m_current, {Launch{name}}); });
        });
    menu->addSeparator();
    menu->addAction("Loop around this step", this,
                    [this] { editSteps("new loop", [&](Setup& setup) { return wrapInLoop(setup, m_current); }); });
    menu->popup(m_add->mapToGlobal(m_add->rect().bottomLeft()));
}

void LaunchPane::editSteps(const QString& label, const std::function<StepId(Setup&)>& change) {
    m_sheet->attempt([&] {
        if (m_view.document)
            m_view.document->edit(label, [&](Setup& setup) { m_current = change(setup); });
    });
}

} // namespace kp
