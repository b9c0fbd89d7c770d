#include "ui/bugs/access_pane.h"

#include "base/lists.h"
#include "document/background/reading.h"
#include "document/qt_text.h"
#include "ui/widgets/parts.h"

#include <QHeaderView>

namespace kp {
namespace {

bool covers(const std::vector<Range>& ranges, std::uint64_t element) {
    const auto range = std::ranges::upper_bound(ranges, element, {}, &Range::end);
    return range != ranges.end() && range->first <= element;
}

} // namespace

/// One work-item's reads and writes of the local arrays, each laid out as it is declared.
class LocalMemoryGrid : public GridModel {
public:
    void display(const Footprint& footprint) {
        m_arrays = footprint.arrays;
        std::erase_if(m_arrays, [](const TouchedArray& array) { return !array.isLocal; });
        std::uint64_t first = 0;
        setBands(mapped(m_arrays, [&](const TouchedArray& array) {
            const std::uint64_t width = array.shape.size() > 1 ? array.shape[0] : 1;
            return Band{qs(array.name),
                        "local",
                        qs("[" + describe(array.shape) + "]"),
                        {},
                        {std::exchange(first, first + width), width},
                        product(array.shape) / width};
        }));
    }

    QString columnTitle(std::uint64_t column) const override {
        const Range columns = bands()[bandOf(column)].columns;
        return columns.count > 1 ? QString::number(column - columns.first) : QString();
    }

    GridCell cell(const CellPosition& position) const override {
        const TouchedArray& array = m_arrays[bandOf(position.column)];
        const Range columns = bands()[bandOf(position.column)].columns;
        const std::uint64_t element = position.row * columns.count + position.column - columns.first;
        const bool read = covers(array.read, element);
        const bool written = covers(array.written, element);
        return {read && written ? "both"
                : read          ? "read"
                : written       ? "wrote"
                                : "",
                read || written ? GridCell::Tone::Lit : GridCell::Tone::Plain};
    }

private:
    std::vector<TouchedArray> m_arrays;
};

AccessPane::AccessPane(Workbench& workbench, TablePane& table)
    : FrontObserver(workbench), m_table(table), m_title(makeLabel("hint", "accessTitle")),
      m_localMemory(new LocalMemoryGrid), m_localView(new GridView(*m_localMemory)) {
    m_localMemory->setParent(this);
    m_localView->setObjectName("localMemory");
    m_title->setWordWrap(true);
    m_title->setMargin(4);
    m_list->setObjectName("accesses");
    m_list->setHeaderLabels({"Work-item", "Access", "Line"});
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(m_title);
    column->addWidget(m_list, 1);
    column->addWidget(m_localView, 1);
    setFocusProxy(m_list);

    for (const JobTracker* jobs : {&m_histories, &m_footprints, &m_unwrittenReads})
        connect(jobs, &JobTracker::failed, this,
                [this](const Failure& failure) { m_title->setText(qs(failure.message.text)); });
    table.table().decorate = [this](const BufferTable::Address& address, GridCell& cell) { decorate(address, cell); };
    connect(&table.table(), &BufferTable::fetching, this, &AccessPane::fetchUnwritten);
    connect(&table.view(), &GridView::selectionChanged, this, &AccessPane::askAboutCell);
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item)
            light(m_history.touches.at(m_list->indexOfTopLevelItem(item)).item);
    });
    connect(m_list, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) {
        emit placeChosen(m_history.touches.at(m_list->indexOfTopLevelItem(item)).where);
    });
    showCheck();
}

void AccessPane::enter() {
    const Results& results = source().results();
    showAndObserve(results, &Results::lastRunChanged, [this] { showCheck(); });
    observe(results, &Results::outdated, [this] { m_outcome.check ? showCheck() : void(); });
    if (const Kept& kept = source().part<Kept>();
        m_outcome.check && kept.serial == results.serial() && !kept.cell.empty()) {
        list(kept.cell, kept.history);
        m_list->setCurrentItem(m_list->topLevelItem(kept.chosenRow));
    }
}

void AccessPane::leave() {
    source().part<Kept>() = {source().results().serial(), m_cell, m_history,
                             m_list->indexOfTopLevelItem(m_list->currentItem())};
    m_outcome = {};
}

void AccessPane::showCheck() {
    const Results& results = source().results();
    const Outcome& outcome = m_outcome = results.currentCheck() ? results.values() : Outcome();
    m_histories.drop();
    m_unwrittenReads.drop();
    m_unwritten.clear();
    list({}, {});
    m_title->setText(outcome.check
                         ? "Click a cell in the table to see which work-items read and wrote it. The editor's margin "
                           "has each line's loads/stores."
                         : "After a Check (F7), click a cell in the table to see which work-items read and wrote it.");
    if (outcome.check)
        m_table.table().refresh();
}

void AccessPane::askAboutCell() {
    const auto address = m_table.table().addressOf(m_table.view().current());
    if (!m_outcome.check || !address || !m_table.view().hasFocus())
        return;
    const std::string cell = cellName(m_outcome.plan->buffers.at(address->series.buffer).name, address->element, {});
    m_histories.start(reading(source().results().runner(), IfLost::Fail, [=, this](Peer& runner) -> Delivery {
        return [=, this, history = runner.ask(WhoTouched{address->series.buffer, address->element})] {
            list(cell, history);
            emit cellChosen();
        };
    }));
}

void AccessPane::list(const std::string& cell, const CellHistory& history) {
    m_footprints.drop();
    m_list->clear();
    m_cell = cell;
    m_history = history;
    m_footprint = {};
    m_localView->hide();
    m_table.view().viewport()->update();
    for (const Touch& touch : m_history.touches) {
        const char* verb = touch.access == Access::Read ? "read" : touch.access == Access::Write ? "wrote" : "atomic";
        const std::string launch =
            m_outcome.check->launches > 1 ? fmt::format(", launch {}", touch.item.launch + 1) : "";
        auto* item = new QTreeWidgetItem(m_list, {qs(describeId(touch.item.id)),
                                                  qs(verb + (touch.times > 1 ? fmt::format(" × {}", touch.times) : "")),
                                                  qs(std::to_string(touch.where.line) + launch)});
        item->setToolTip(2, plainTip(qs(fmt::format("{} in {}. Double-click to go there.", touch.kernel,
                                                    Path(touch.where.file).filename().string()))));
    }
    m_title->setText(qs((m_history.touches.empty() ? "Nothing touched " + cell + "."
                                                   : cell + ". Choose a work-item to light up its cells.") +
                        (history.cut ? " The recording was cut, so there may be more." : "")));
}

void AccessPane::light(const WorkItem& item) {
    m_footprints.start(reading(source().results().runner(), IfLost::KeepQuiet, [=, this](Peer& runner) -> Delivery {
        return [this, footprint = runner.ask(CellsOf{item})] {
            m_footprint = footprint;
            m_localMemory->display(footprint);
            m_localView->setVisible(m_localMemory->columnCount() > 0);
            m_table.view().viewport()->update();
        };
    }));
}

void AccessPane::fetchUnwritten(const std::vector<Slice>& slices) {
    if (!m_outcome.check)
        return;
    std::vector<Slice> wanted = slices;
    std::erase_if(wanted, [&](const Slice& slice) {
        return slice.role != Role::Present || !contains(m_outcome.check->partlyWritten, slice.buffer);
    });
    m_unwrittenReads.start(reading(source().results().runner(), IfLost::KeepQuiet, [=, this](Peer& runner) -> Delivery {
        return [this, flags = mapped(wanted, [&](const Slice& slice) {
                          return std::pair(slice, runner.ask(ReadUnwritten{slice.buffer, slice.range}));
                      })] {
            m_unwritten = flags;
            m_table.view().viewport()->update();
        };
    }));
}

void AccessPane::decorate(const BufferTable::Address& address, GridCell& cell) const {
    const auto [buffer, role] = address.series;
    for (const auto& [slice, flags] : m_unwritten)
        if (const std::uint64_t index = address.element - slice.range.first;
            role == Role::Present && slice.buffer == buffer && index < flags.size() && flags[index] != std::byte{0})
            cell = {"not written", cell.tone, cell.tone != GridCell::Tone::Mismatch};
    for (const TouchedArray& array : m_footprint.arrays) {
        // What it read lights up in the input, if the table shows one, and what it wrote in the result.
        const bool showsReads =
            array.buffer == buffer &&
            (role == Role::Start || (role == Role::Present && !m_outcome.plan->buffers[buffer].isRead));
        if ((showsReads && covers(array.read, address.element)) ||
            (array.buffer == buffer && role == Role::Present && covers(array.written, address.element)))
            cell.tone = GridCell::Tone::Lit;
    }
}

} // namespace kp
