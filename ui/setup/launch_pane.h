#pragma once

#include "document/editing/setup_edits.h"
#include "protocol/running.h"
#include "ui/setup/setup_rows.h"

#include <QToolButton>

namespace kp {

/// The list of steps, and below it the chosen step's sizes and arguments.
class LaunchPane : public QWidget {
    Q_OBJECT

public:
    LaunchPane();

    void display(const SetupView& view);
    /// Times and the place of a pause; null clears them.
    void displayRun(const RunResult* run);
    void dimRun();
    StepId currentStep() const { return m_current; }
    /// The first step is chosen in place of one that is not there.
    void chooseStep(StepId id);
    void requestRunToStep() { emit runToStepRequested(); }

signals:
    void runToStepRequested();

private:
    void showSteps();
    void showSheet();
    void addItems(QTreeWidgetItem* parent, const std::vector<Step>& steps);
    void offerSteps();
    /// `change` returns the id of the step to choose afterwards.
    void editSteps(const QString& label, const std::function<StepId(Setup&)>& change);

    SetupView m_view;
    std::optional<RunResult> m_run;
    bool m_isRunStale = false;
    StepId m_current{};
    QTreeWidget* m_steps = new QTreeWidget;
    PropertySheet* m_sheet = new PropertySheet("launchSheet");
    QToolButton* m_add;
    std::map<Move, QToolButton*> m_moves;
};

} // namespace kp
