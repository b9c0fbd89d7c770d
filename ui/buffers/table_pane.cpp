#include "ui/buffers/table_pane.h"

#include "base/lists.h"
#include "document/background/reading.h"
#include "document/editing/setup_edits.h"
#include "document/qt_text.h"
#include "document/tools/playback.h"
#include "setup/constants.h"
#include "ui/widgets/parts.h"

#include <QMenu>

namespace kp {

namespace {

BufferTable::Results inTable(Results::State state) {
    if (state == Results::State::None)
        return BufferTable::Results::None;
    return state == Results::State::Stale ? BufferTable::Results::Stale : BufferTable::Results::Current;
}

} // namespace

TablePane::TablePane(Workbench& workbench)
    : FrontObserver(workbench), m_statistics(makeLabel("hint", "statistics")),
      m_error(makeLabel("error", "tableError")), m_givenUp(makeGivenUpNote("tableGivenUp")) {
    m_view->setObjectName("table");
    m_view->setHint("The buffers appear here when the source has a kernel that takes some.");
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    m_viewChoice->setObjectName("tableView");
    m_viewChoice->setToolTip("All buffers side by side, or one as rows and columns");
    m_viewChoice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_form->setObjectName("tableForm");
    m_form->setToolTip("How values are shown and typed");
    m_form->addItems({"Auto", "Decimal", "Hex", "Text"});
    m_index->setObjectName("goToIndex");
    m_index->setPlaceholderText("Go to index");
    m_index->setToolTip("An index, or x, y; expressions work (Ctrl+G)");
    m_index->setMaximumWidth(110);
    m_mismatchCount->setObjectName("mismatchCount");
    m_mismatchCount->setProperty("role", "error");
    m_mismatchTools->setLayout(makeRow(
        {m_mismatchCount,
         makeButton("previousMismatch", "up", "Previous mismatch (Shift+F8)",
                    [this] { goToMismatch(Direction::Backwards); }),
         makeButton("nextMismatch", "down", "Next mismatch (F8)", [this] { goToMismatch(Direction::Forwards); })}));
    m_mismatchTools->layout()->setContentsMargins(4, 0, 0, 0);
    m_mismatchTools->hide();
    m_error->hide();

    QVBoxLayout* column = makeColumn(this);
    column->addLayout(
        makeRow({m_viewChoice, m_form, m_index, m_mismatchTools, nullptr,
                 makeButton("importBuffer", "import", "Start this buffer from a file", [this] { chooseFile(); }),
                 makeButton("saveBuffer", "export", "Save this buffer", [this] { chooseTarget(); })}));
    column->addWidget(m_view, 1);
    column->addWidget(m_givenUp);
    column->addWidget(m_error);
    column->addWidget(m_statistics);
    setFocusProxy(m_view);
    setAcceptDrops(true);

    connect(&m_table, &BufferTable::failed, this, &TablePane::showFailure);
    for (const JobTracker* jobs : {&m_summaries, &m_searches, &m_copies, &m_transfers})
        connect(jobs, &JobTracker::failed, this, &TablePane::showFailure);
    connect(m_viewChoice, &QComboBox::activated, this, [this](int index) {
        m_table.setGrid(index > 0 ? std::optional(m_gridChoices.at(index - 1)) : std::nullopt);
    });
    connect(m_form, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_table.setForm(index > 0 ? std::optional(static_cast<Form>(index - 1)) : std::nullopt);
        m_view->resetWidths();
    });
    connect(m_index, &QLineEdit::returnPressed, this, &TablePane::goToIndex);
    connect(m_view, &GridView::selectionChanged, this, &TablePane::summarise);
    connect(m_view, &GridView::entered, this, [this](const CellPosition& cell, const QString& text) {
        showingFailureIn(m_error, [&] { setCells(cell, {{text.toStdString()}}); });
    });
    connect(m_view, &GridView::editRefused, this,
            [this] { showingFailureIn(m_error, [] { refuse("Only a buffer's input can be edited here."); }); });
    connect(m_view, &GridView::copyRequested, this, &TablePane::copy);
    connect(m_view, &GridView::pasteRequested, this, &TablePane::paste);
    connect(m_view, &QWidget::customContextMenuRequested, this, &TablePane::offerMenu);
}

void TablePane::enter() {
    const Results& results = source().results();
    Kept kept = std::exchange(source().part<Kept>(), {});
    kept.table.pagesAreCurrent &= kept.serial == results.serial();
    const QSignalBlocker blocker(m_form);
    m_form->setCurrentIndex(kept.table.form ? static_cast<int>(*kept.table.form) + 1 : 0);
    m_serial = results.serial();
    m_table.restore(std::move(kept.table), inTable(results.state()));
    m_error->hide();
    say({});
    showAndObserve(results, &Results::planChanged, [this] { showPlan(); });
    m_view->setPlace(kept.place);
    showMismatches();

    observe(results, &Results::outdated, [this] { dimResults(); });
    // Numbers cannot be read at the rate of Play's frames.
    const auto isPlaying = [&results] { return results.state() == Results::State::Playing; };
    observe(results, &Results::valuesChanged, [=, this] { isPlaying() ? void() : showValues(); });
    const Playback& playback = source().part<Playback>();
    observe(playback, &Playback::progressed, [=, this] { isPlaying() && isVisible() ? showValues() : void(); });
    observe(playback, &Playback::pausedAtNaN,
            [this](const Series& series, std::uint64_t element) { goTo(series, element); });
}

void TablePane::leave() {
    source().part<Kept>() = {m_table.shown(), m_view->place(), m_serial};
    m_searches.drop();
}

void TablePane::showPlan() {
    const Results& results = source().results();
    m_table.setPlan(results.plan(), results.runner());
    m_givenUp->setVisible(results.areGivenUp() && results.state() == Results::State::Current);
    fillViewChoices();
    summarise();
}

void TablePane::showValues() {
    const Results& results = source().results();
    if (std::exchange(m_serial, results.serial()) == results.serial() && !results.values().matches)
        return;
    m_table.setResults(inTable(results.state()));
    if (results.state() == Results::State::Stale)
        m_table.refresh();
    showMismatches();
    summarise();
}

void TablePane::showMismatches() {
    const std::optional<std::vector<BufferMatch>>& matches = source().results().values().matches;
    m_mismatches =
        matches && m_table.results() == BufferTable::Results::Current ? *matches : std::vector<BufferMatch>();
    std::erase_if(m_mismatches, [](const BufferMatch& match) { return match.result.mismatches == 0; });
    std::uint64_t count = 0;
    for (const BufferMatch& match : m_mismatches)
        count += match.result.mismatches;
    m_mismatchCount->setText(count == 1 ? "1 mismatch" : QString("%1 mismatches").arg(count));
    m_mismatchTools->setVisible(count > 0);
}

void TablePane::dimResults() {
    m_givenUp->hide();
    if (m_table.results() != BufferTable::Results::Current)
        return;
    m_table.setResults(BufferTable::Results::Stale);
    m_summaries.drop();
    say({});
    showMismatches();
}

void TablePane::showFailure(const Failure& failure) {
    showingFailureIn(m_error, [&] { throw Failure(failure); });
}

void TablePane::fillViewChoices() {
    m_gridChoices = m_table.allSeries();
    std::erase_if(m_gridChoices, [&](const Series& series) {
        return m_table.plan()->buffers[series.buffer].storage.shape.size() < 2;
    });
    m_viewChoice->clear();
    m_viewChoice->addItem("Side by side");
    for (const Series& series : m_gridChoices) {
        m_viewChoice->addItem(qs(nameOf(*m_table.plan(), series)) + ", as a grid");
        if (series == m_table.grid())
            m_viewChoice->setCurrentIndex(m_viewChoice->count() - 1);
    }
    m_viewChoice->setVisible(!m_gridChoices.empty());
}

void TablePane::askForIndex() {
    m_index->setFocus();
    m_index->selectAll();
}

void TablePane::goToIndex() {
    showingFailureIn(m_error, [&] {
        if (m_table.columnCount() == 0 || !source().setup())
            return;
        const Series series = m_table.seriesAt(m_view->current().column);
        const BufferPlan& buffer = m_table.plan()->buffers[series.buffer];
        const Scope scope = scopeOrPartOf(source().setup()->setup());
        const Sizes place = mapped(parseTerms(m_index->text().toStdString()),
                                   [&](const std::string& term) { return evaluate(term, scope).asCount(); });
        const Sizes limits = place.size() == 1 ? Sizes{m_table.grid() ? buffer.storage.count() : m_table.rowCount()}
                                               : buffer.storage.shape;
        if (!std::ranges::equal(place, limits, std::less()))
            refuse("There is no such place: {} is {}.", buffer.name,
                   describe(buffer.storage.type, buffer.storage.shape));
        std::uint64_t element = 0;
        for (std::size_t axis = place.size(); axis-- > 0;)
            element = element * limits[axis] + place[axis];
        goTo(series, element);
    });
}

void TablePane::goTo(const Series& series, std::uint64_t element) {
    if (!m_table.positionOf(series, element)) {
        m_table.setGrid(contains(m_gridChoices, series) ? std::optional(series) : std::nullopt);
        fillViewChoices();
    }
    m_view->setCurrent(m_table.positionOf(series, element).value_or(CellPosition()));
    m_view->setFocus();
}

void TablePane::goTo(const std::string& buffer, Role role, std::uint64_t element) {
    std::vector<Series> own = m_table.allSeries();
    std::erase_if(own, [&](const Series& series) { return m_table.plan()->buffers[series.buffer].name != buffer; });
    if (own.empty())
        return;
    const auto wanted = std::ranges::find(own, role, &Series::role);
    goTo(wanted != own.end() ? *wanted : own.front(), element);
}

void TablePane::goToMismatch(Direction direction) {
    if (m_mismatches.empty())
        return;
    const bool forwards = direction == Direction::Forwards;
    const auto here = m_table.addressOf(m_view->current());
    const auto own = std::ranges::find(m_mismatches, here ? here->series.buffer : SIZE_MAX, &BufferMatch::buffer);
    const auto count = std::ssize(m_mismatches);
    const std::size_t other =
        m_mismatches[own == m_mismatches.end() ? 0 : (own - m_mismatches.begin() + (forwards ? 1 : count - 1)) % count]
            .buffer;
    const std::uint64_t end = m_table.plan()->buffers[other].storage.count();
    m_searches.start(reading(
        m_table.runner(), IfLost::Fail, [=, this, isInOwn = own != m_mismatches.end()](Peer& runner) -> Delivery {
            // Within this buffer until the search comes round, and then in the next one that has mismatches.
            auto found =
                isInOwn ? runner.ask(FindMismatch{here->series.buffer, here->element, direction}) : std::nullopt;
            const bool stays = found && (forwards ? *found > here->element : *found < here->element);
            if (!stays)
                found = runner.ask(FindMismatch{other, end, direction});
            return [=, this] {
                const std::size_t buffer = stays ? here->series.buffer : other;
                if (found && !m_mismatches.empty())
                    goTo({buffer, m_table.plan()->buffers[buffer].isWritten ? Role::Present : Role::Start}, *found);
            };
        }));
}

void TablePane::summarise() {
    m_summaries.drop();
    if (m_table.columnCount() == 0)
        return say({});
    CellArea area = m_view->selection();
    QString subject = "Selection";
    const Series series = m_table.seriesAt(area.columns.first);
    if (area.rows.count == 1 && area.columns.count == 1) {
        const Band& band = m_table.bands()[m_table.bandOf(area.columns.first)];
        area = {{0, band.rows}, m_table.grid() ? band.columns : area.columns};
        subject = qs(nameOf(*m_table.plan(), series)) +
                  (m_table.grid() || band.columns.count == 1 ? "" : ", " + m_table.columnTitle(area.columns.first));
    }
    constexpr std::uint64_t maxGridRows = 1 << 20; // Each row of a part of a grid is a range of its own.
    if (m_table.grid() && area.columns.count < m_table.columnCount() && area.rows.count > maxGridRows)
        return say({});
    std::vector<Region> regions = m_table.regionsIn(area);
    std::erase_if(regions, [&](const Region& region) {
        return region.role == Role::Present && m_table.results() != BufferTable::Results::Current;
    });
    m_summaries.start(reading(m_table.runner(), IfLost::KeepQuiet, [=, this](Peer& runner) -> Delivery {
        return [=, this, statistics = runner.ask(Summarise{regions})] {
            say(statistics.count > 0 ? subject + ":  " + qs(statistics.describe()) : QString());
        };
    }));
}

void TablePane::say(const QString& text) {
    m_statistics->setText(text);
    m_statistics->setToolTip(plainTip(text));
}

void TablePane::offerMenu(const QPoint& point) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Copy\tCtrl+C", this, &TablePane::copy);
    menu->addAction("Paste\tCtrl+V", this, &TablePane::paste);
    menu->addSeparator();
    menu->addAction("Start This Buffer from a File…", this, [this] { chooseFile(); });
    menu->addAction("Save This Buffer…", this, &TablePane::chooseTarget);
    menu->popup(m_view->mapToGlobal(point));
}

} // namespace kp
