#pragma once

#include "document/models/front_observer.h"
#include "ui/compare/text_table_view.h"
#include "ui/log/log_pane.h"
#include "ui/setup/setup_rows.h"
#include "ui/tune/heat_map.h"

#include <QComboBox>
#include <QProgressBar>
#include <QStackedWidget>
#include <QToolButton>

namespace kp {

/// Edits the sweep, shows a tuning as it goes, and applies a configuration to the setup.
class TunePane : public QWidget, FrontObserver {
public:
    explicit TunePane(Workbench& workbench);

    void editSweep();
    /// Its links lead to lines and fixes.
    const LogPane* messages() const { return m_messages; }

private:
    struct Kept {
        int view = 0;
        int chosenRow = -1;
    };

    void enter() override;
    void leave() override;
    void showTuning();
    void display(const SharedTuning& tuning, bool isFinished);
    void showMessages();
    void dimIfOutdated();
    void showSweep();
    void showHeatMap();
    const Evaluation* selectedEvaluation() const;
    void apply();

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
    LogPane* m_messages = new LogPane("tuneMessages");
    QLabel* m_summary;
};

} // namespace kp
