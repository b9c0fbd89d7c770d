#include "ui/setup/setup_panes.h"

namespace kp {

SetupPanes::SetupPanes(Workbench& workbench, std::function<void(const std::string&)> chooseFile,
                       std::function<void(const std::string&)> openHeader)
    : FrontObserver(workbench), m_view{.chooseFile = std::move(chooseFile), .openHeader = std::move(openHeader)} {}

void SetupPanes::enter() {
    const auto show = [this] { showNow(); };
    if (const SetupDocument* setup = source().setup())
        observe(*setup, &SetupDocument::edited, show, Qt::QueuedConnection);
    observe(source(), &SourceModel::analysed, show);
    showAndObserve(source().results(), &Results::planChanged, show);
    launch->chooseStep(source().part<Kept>().step);
    showAndObserve(source().results(), &Results::lastRunChanged, [this] { showTimes(); });
    observe(source().results(), &Results::outdated, [this] { launch->dimRun(); });
    observe(*launch, &LaunchPane::runToStepRequested,
            [this] { source().runs().run({.until = Run::Until::Step, .step = launch->currentStep()}); });
}

void SetupPanes::leave() {
    source().part<Kept>().step = launch->currentStep();
}

void SetupPanes::showNow() {
    m_view.document = source().setup();
    m_view.analysis = source().analysis();
    m_view.plan = source().results().plan();
    m_view.headers = source().headers();
    launch->display(m_view);
    build->setRows(m_view.document ? buildRows(m_view) : Rows());
    controls->setRows(m_view.document ? pictureRows(m_view) : Rows());
}

void SetupPanes::showTimes() {
    const Outcome& outcome = source().results().lastRun();
    launch->displayRun(outcome.run && !outcome.check ? &*outcome.run : nullptr);
    if (source().results().state() != Results::State::Current)
        launch->dimRun();
}

} // namespace kp
