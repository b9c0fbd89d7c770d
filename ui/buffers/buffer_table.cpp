#include "ui/buffers/buffer_table.h"

#include "base/lists.h"
#include "document/background/reading.h"
#include "document/qt_text.h"

namespace kp {
namespace {

Range overlap(Range a, Range b) {
    const std::uint64_t first = std::max(a.first, b.first);
    return {first, std::max(first, std::min(a.end(), b.end())) - first};
}

Range widened(Range range, std::uint64_t margin) {
    const std::uint64_t before = std::min(range.first, margin);
    return {range.first - before, before + range.count + margin};
}

} // namespace

BufferTable::BufferTable() {
    connect(&m_reads, &JobTracker::failed, this, &BufferTable::failed);
}

void BufferTable::restore(Shown shown, Results results) {
    m_plan = std::move(shown.plan);
    m_grid = shown.grid;
    m_form = shown.form;
    m_pages = std::move(shown.pages);
    m_pagesAreCurrent = shown.pagesAreCurrent && results == Results::Current;
    m_inView = shown.inView;
    m_results = results;
}

void BufferTable::setPlan(std::shared_ptr<const Plan> plan, std::shared_ptr<Peer> runner) {
    const auto isSame = [&](std::size_t buffer) {
        return plan && m_plan && buffer < plan->buffers.size() &&
               plan->buffers[buffer].name == m_plan->buffers[buffer].name &&
               plan->buffers[buffer].storage == m_plan->buffers[buffer].storage;
    };
    m_pages.dropBuffersUnless(isSame);
    const bool keepsGrid = m_grid && plan && m_grid->buffer < plan->buffers.size() &&
                           plan->buffers[m_grid->buffer].name == m_plan->buffers[m_grid->buffer].name;
    m_plan = std::move(plan);
    m_runner = std::move(runner);
    m_layouts = m_plan ? mapped(m_plan->buffers, [](const BufferPlan& buffer) { return Layout(buffer.storage.type); })
                       : std::vector<Layout>();
    setGrid(keepsGrid && contains(allSeries(), *m_grid) ? m_grid : std::nullopt);
}

void BufferTable::setResults(Results results) {
    m_results = results;
    if (results == Results::None)
        m_pages.clear();
    if (results != Results::Current)
        m_pagesAreCurrent = false;
    results == Results::Stale ? emit changed() : refresh();
}

void BufferTable::setGrid(std::optional<Series> series) {
    m_grid = series;
    arrange();
    refresh();
}

void BufferTable::setForm(std::optional<Form> form) {
    m_form = form;
    arrange();
}

std::vector<Series> BufferTable::allSeries() const {
    return m_plan ? seriesOf(*m_plan) : std::vector<Series>();
}

Form BufferTable::formOf(std::size_t buffer) const {
    return m_form.value_or(m_plan->buffers.at(buffer).isText ? Form::Text : Form::Decimal);
}

QString BufferTable::subtitleOf(const Series& series) const {
    const Storage& storage = m_plan->buffers[series.buffer].storage;
    std::string text;
    for (std::uint64_t index = 0; formOf(series.buffer) == Form::Text && storage.type.size == 1 &&
                                  index < std::min<std::uint64_t>(storage.count(), 32);
         ++index)
        if (const std::byte* value = m_pages.element(series.buffer, series.role, index))
            text += cellText({}, value, Form::Text);
    return qs(text.empty() ? describe(storage.type, storage.shape) : "“" + text + (storage.count() > 32 ? "…”" : "”"));
}

std::uint64_t BufferTable::elementsInRow(std::size_t buffer) const {
    return m_grid ? m_plan->buffers[buffer].storage.shape[0] : 1;
}

void BufferTable::arrange() {
    m_series = m_grid ? std::vector{*m_grid} : allSeries();
    std::uint64_t first = 0;
    setBands(mapped(m_series, [&](const Series& series) {
        const BufferPlan& buffer = m_plan->buffers[series.buffer];
        const std::uint64_t columns = elementsInRow(series.buffer) * m_layouts[series.buffer].columns().size();
        return Band{qs(buffer.name),
                    qs(nameOf(series.role)),
                    subtitleOf(series),
                    qs(fmt::format("{}, {}\n{}", describe(buffer.storage.type, buffer.storage.shape),
                                   humanBytes(buffer.storage.byteSize()), m_layouts[series.buffer].describe())),
                    {std::exchange(first, first + columns), columns},
                    buffer.storage.count() / elementsInRow(series.buffer)};
    }));
}

std::optional<BufferTable::Address> BufferTable::addressOf(const CellPosition& position) const {
    if (position.column >= columnCount() || position.row >= bands()[bandOf(position.column)].rows)
        return std::nullopt;
    const Series& series = seriesAt(position.column);
    const std::uint64_t inBand = position.column - bands()[bandOf(position.column)].columns.first;
    const std::size_t lanes = m_layouts[series.buffer].columns().size();
    return Address{series, position.row * elementsInRow(series.buffer) + inBand / lanes, inBand % lanes};
}

std::optional<CellPosition> BufferTable::positionOf(const Series& series, std::uint64_t element) const {
    const auto found = std::ranges::find(m_series, series);
    if (found == m_series.end())
        return std::nullopt;
    const std::uint64_t width = elementsInRow(series.buffer);
    return CellPosition{element / width, bands()[found - m_series.begin()].columns.first +
                                             element % width * m_layouts[series.buffer].columns().size()};
}

std::vector<Region> BufferTable::regionsIn(const CellArea& area) const {
    std::vector<Region> regions;
    for (std::size_t index = 0; index < m_series.size(); ++index) {
        const Band& band = bands()[index];
        const Range rows = overlap(area.rows, {0, band.rows});
        const Range columns = overlap(area.columns, band.columns);
        const std::size_t lanes = m_layouts[m_series[index].buffer].columns().size();
        const std::uint64_t width = elementsInRow(m_series[index].buffer);
        // A part of an element, whole elements, and a part again.
        for (std::uint64_t column = columns.first - band.columns.first, end = column + columns.count;
             column < end && rows.count > 0;) {
            const std::uint64_t elements = column % lanes == 0 && end - column >= lanes ? (end - column) / lanes : 1;
            Region& region = regions.emplace_back(Region{m_series[index].buffer, m_series[index].role});
            for (std::uint64_t lane = column % lanes;
                 lane < std::min<std::uint64_t>(lanes, column % lanes + end - column); ++lane)
                region.columns.push_back(lane);
            for (std::uint64_t row = rows.first; row < (elements == width ? rows.first + 1 : rows.end()); ++row)
                region.ranges.push_back(
                    {row * width + column / lanes, elements == width ? rows.count * width : elements});
            column += elements * region.columns.size();
        }
    }
    return regions;
}

QString BufferTable::rowTitle(std::uint64_t row) const {
    const Sizes shape = m_grid ? m_plan->buffers[m_grid->buffer].storage.shape : Sizes();
    return shape.size() == 3 ? QString("z %1, y %2").arg(row / shape[1]).arg(row % shape[1]) : QString::number(row);
}

QString BufferTable::columnTitle(std::uint64_t column) const {
    const Address address = addressOf({0, column}).value_or(Address());
    const std::string& field = m_layouts[address.series.buffer].columns()[address.column].name;
    return qs(m_grid ? std::to_string(address.element) + (field.empty() ? "" : "." + field) : field);
}

const std::byte* BufferTable::valueAt(const Address& address, Role role) const {
    const std::byte* element = m_pages.element(address.series.buffer, role, address.element);
    return element ? element + m_layouts[address.series.buffer].columns()[address.column].offset : nullptr;
}

GridCell BufferTable::cell(const CellPosition& position) const {
    const std::optional<Address> address = addressOf(position);
    const std::byte* value = address ? valueAt(*address, address->series.role) : nullptr;
    if (!value)
        return {};
    const auto [buffer, role] = address->series;
    const Layout& layout = m_layouts[buffer];
    const Field& field = layout.columns()[address->column];
    GridCell cell{qs(cellText(field, value, formOf(buffer))), GridCell::Tone::Plain,
                  role == Role::Present && !m_pagesAreCurrent};
    const std::byte* start = valueAt(*address, Role::Start);
    const std::byte* present = valueAt(*address, Role::Present);
    const bool showsResult = role == Role::Present || (role == Role::Start && !m_plan->buffers[buffer].isWritten);
    if (m_pagesAreCurrent && showsResult && start && present) {
        const std::size_t lane = layout.fields().size() == layout.columns().size()
                                     ? address->column
                                     : std::ranges::find(layout.fields(), field) - layout.fields().begin();
        if (m_pages.isMismatch(buffer, address->element, lane))
            cell.tone = GridCell::Tone::Mismatch;
        else if (std::memcmp(start, present, sizeOf(field.scalar)) != 0)
            cell.tone = GridCell::Tone::Changed;
    }
    if (decorate && m_pagesAreCurrent)
        decorate(*address, cell);
    return cell;
}

QString BufferTable::tip(const CellPosition& position) const {
    const std::optional<Address> address = addressOf(position);
    if (!address)
        return {};
    const Field& field = m_layouts[address->series.buffer].columns()[address->column];
    QString tip =
        qs(fmt::format("{}, {}", cellName(m_plan->buffers[address->series.buffer].name, address->element, field),
                       nameOf(field.scalar)));
    for (const Role role : {Role::Start, Role::Present, Role::Wanted})
        if (const std::byte* value = valueAt(*address, role))
            tip += '\n' + qs(nameOf(role)) + ": " +
                   qs(decimalText(field.scalar, value) + "  (" + cellText(field, value, Form::Hex) + ")");
    return tip;
}

bool BufferTable::isEditable(const CellPosition& position) const {
    const std::optional<Address> address = addressOf(position);
    return address && address->series.role == Role::Start;
}

void BufferTable::willShow(const CellArea& area) {
    m_inView = area;
    const auto holds = [](Range outer, Range inner) { return overlap(outer, inner) == inner; };
    if (!holds(m_asked.rows, area.rows) || !holds(m_asked.columns, area.columns))
        refresh();
}

void BufferTable::refresh() {
    m_asked = {widened(m_inView.rows, std::max<std::uint64_t>(32, m_inView.rows.count)),
               m_grid ? widened(m_inView.columns, 16) : Range{0, columnCount()}};
    // Whole elements, so that each is in one page.
    CellArea area = m_asked;
    if (const std::uint64_t lanes = m_grid ? m_layouts[m_grid->buffer].columns().size() : 0; lanes > 0)
        area.columns = {area.columns.first / lanes * lanes, (area.columns.count / lanes + 2) * lanes};
    std::vector<Slice> slices;
    for (const Region& region : regionsIn(area))
        for (const Range& range : region.ranges)
            for (const Role role : {Role::Start, Role::Present, Role::Wanted})
                if (const Slice slice{region.buffer, role, range};
                    (role != Role::Present || m_results != Results::None) && (m_grid || !contains(slices, slice)))
                    slices.push_back(slice);
    emit fetching(slices);
    m_reads.start(reading(m_runner, IfLost::KeepQuiet, [this, slices, layouts = m_layouts](Peer& runner) -> Delivery {
        return [this, pages = BufferPages::read(runner, slices, layouts)] {
            const BufferPages older = std::exchange(m_pages, pages);
            if (m_results == Results::Stale)
                m_pages.keepResultsOf(older);
            m_pagesAreCurrent = m_results == Results::Current;
            arrange();
            if (m_pagesAreCurrent)
                emit resultsArrived();
        };
    }));
    emit changed();
}

} // namespace kp
