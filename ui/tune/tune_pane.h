#pragma once

#include "ui/compare/text_table_view.h"
#include "ui/setup/setup_rows.h"
#include "ui/tune/heat_map.h"

#include <QComboBox>
#include <QProgressBar>
#include <QStackedWidget>
#include <QToolButton>

namespace kp {

/// Edits the sweep, shows a tuning as it goes, and applies a configuration to the setup.
class TunePane : public QWidget {
public:
    TunePane();

    /// Another document takes the last one's results away.
    void setDocument(SetupDocument* document);
    void editSweep();
    void begin();
    /// For a tuning whose end will not be shown.
    void endProgress() { m_progress->hide(); }
    void display(const SharedTuning& tuning, bool isFinished);
    void setOutdated(bool isOutdated);
    Timeout budget() const;

private:
    void showSweep();
    void showHeatMap();
    const Trial* selectedTrial() const;
    void apply();

    SetupView m_view;
    SharedTuning m_tuning;
    QComboBox* m_choice = new QComboBox;
    QComboBox* m_across = new QComboBox;
    QComboBox* m_down = new QComboBox;
    QComboBox* m_budget = new QComboBox;
    QStackedWidget* m_views = new QStackedWidget;
    PropertySheet* m_sweep = new PropertySheet("sweepSheet");
    TextTableView* m_table = new TextTableView("trials");
    HeatMap* m_heatMap = new HeatMap;
    QProgressBar* m_progress = new QProgressBar;
    QToolButton* m_apply;
    QLabel* m_summary;
};

} // namespace kp
