#include "base/lists.h"
#include "data/files/table_file.h"
#include "document/qt_text.h"
#include "document/setup_edits.h"
#include "setup/constants.h"
#include "ui/buffers/table_pane.h"
#include "ui/widgets/file_dialog.h"
#include "ui/widgets/parts.h"
#include "workers/remote_elements.h"

#include <QClipboard>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMimeData>

namespace kp {
namespace {

/// More than a spreadsheet takes gladly; beyond it, a file is the way.
constexpr std::uint64_t maxClipboardCells = 1 << 20;

const QString dataFilters =
    "NumPy (*.npy);;Tables (*.csv *.tsv *.txt);;Pictures (*.png *.jpg *.jpeg *.pgm);;Raw bytes (*)";

bool readsWithSomeDecimalMark(Peer& runner, InspectFile file) {
    return std::ranges::any_of(std::array{DecimalMark::Point, DecimalMark::Comma}, [&](DecimalMark mark) {
        file.hints.decimal = mark;
        try {
            runner.ask(file);
            return true;
        } catch (const Failure&) {
            return false;
        }
    });
}

} // namespace

void TablePane::enter(const CellPosition& corner, const std::vector<Strings>& rows) {
    if (!m_document)
        return;
    const Scope scope = scopeOrPartOf(m_document->setup());
    m_document->edit(rows.size() == 1 && rows[0].size() == 1 ? "edit of a cell" : "paste", [&](Setup& setup) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (std::size_t column = 0; column < rows[row].size(); ++column) {
                const CellPosition position{corner.row + row, corner.column + column};
                const std::optional<BufferTable::Address> address = m_table.addressOf(position);
                if (!address || !m_table.isEditable(position))
                    refuse("Row {}, column {} of what was pasted would fall {}. Nothing was changed.", row + 1,
                           column + 1, address ? "on a cell that is not an input" : "outside the buffer");
                const std::size_t buffer = address->series.buffer;
                const std::string& name = m_table.plan()->buffers[buffer].name;
                const Field& field = m_table.layoutOf(buffer).columns()[address->column];
                // Pasted cells are numbers, as copied ones are, even where bytes show as text.
                const std::string& typed = rows[row][column];
                const Form form = m_table.formOf(buffer) == Form::Text && typed.size() > 1 && Number::parse(typed)
                                      ? Form::Decimal
                                      : m_table.formOf(buffer);
                within(cellName(name, address->element, field), {}, [&] {
                    setCell(bufferNamed(setup, name), m_table.layoutOf(buffer), {address->element, field.name},
                            normalisedEntry(field, typed, form, scope));
                });
            }
        }
    });
}

void TablePane::paste() {
    showingFailureIn(m_error, [&] {
        const std::string text = QGuiApplication::clipboard()->text().toStdString();
        if (static_cast<std::uint64_t>(std::ranges::count(text, '\n') + std::ranges::count(text, '\t')) >
            maxClipboardCells)
            refuse("More than {} cells cannot be pasted. Save them as a file, and drop that on the buffer.",
                   maxClipboardCells);
        const CellArea area = m_view->selection();
        std::vector<Strings> rows = readPastedCells(text);
        // One value fills the selection, as in a spreadsheet.
        if (rows.size() == 1 && rows[0].size() == 1 && Wide{area.rows.count} * area.columns.count <= maxClipboardCells)
            rows.assign(area.rows.count, Strings(area.columns.count, rows[0][0]));
        enter({area.rows.first, area.columns.first}, rows);
    });
}

void TablePane::copy() {
    const CellArea area = m_view->selection();
    showingFailureIn(m_error, [&] {
        if (Wide{area.rows.count} * area.columns.count > maxClipboardCells)
            refuse("More than {} cells cannot be copied. Save the buffer as a file instead.", maxClipboardCells);
        std::vector<Slice> slices;
        for (const Region& region : m_table.regionsIn(area))
            for (const Range& range : region.ranges)
                if (region.role != Role::Present || m_table.results() != BufferTable::Results::None)
                    slices.push_back({region.buffer, region.role, range});
        m_reader.ask(BufferReader::Clipboard, m_table.runner(),
                     [=, this, plan = m_table.plan(),
                      layouts = m_table.layouts()](const auto& runner) -> BufferReader::Delivery {
                         return [=, this, pages = BufferReader::read(*runner, slices, layouts)] {
                             if (plan == m_table.plan())
                                 QGuiApplication::clipboard()->setText(qs(textOf(area, pages)));
                         };
                     });
    });
}

std::string TablePane::textOf(const CellArea& area, const BufferPages& pages) const {
    std::string text;
    for (std::uint64_t row = area.rows.first; row < area.rows.end(); ++row) {
        for (std::uint64_t column = area.columns.first; column < area.columns.end(); ++column) {
            const auto address = m_table.addressOf({row, column});
            if (const std::byte* element =
                    address ? pages.element(address->series.buffer, address->series.role, address->element) : nullptr) {
                const Field& field = m_table.layoutOf(address->series.buffer).columns()[address->column];
                // Never as text, in which a spreadsheet could find a formula.
                text += cellText(field, element + field.offset,
                                 m_table.formOf(address->series.buffer) == Form::Hex ? Form::Hex : Form::Decimal);
            }
            text += column + 1 < area.columns.end() ? '\t' : '\n';
        }
    }
    return text;
}

void TablePane::chooseFile(std::string buffer) {
    if (buffer.empty() && m_table.columnCount() > 0)
        buffer = m_table.plan()->buffers[m_table.seriesAt(m_view->current().column).buffer].name;
    if (buffer.empty() || !m_document)
        return;
    const QString filters = "Data (*.npy *.csv *.tsv *.txt *.png *.jpg *.jpeg *.pgm *.bin *.raw);;" + dataFilters;
    for (const Path& path :
         askForFiles(this, qs("Start " + buffer + " from a File"), m_document->path().parent_path(), filters, false))
        importFile(buffer, path);
}

void TablePane::importFile(const std::string& buffer, const Path& path) {
    if (!m_document)
        return;
    const Path file = resolvedPath(path);
    const std::string near = file.lexically_proximate(m_document->path().parent_path());
    const auto start = [this, buffer, document = m_document,
                        name = near.starts_with("../..") ? file.string() : near](const Sizes& shape) {
        showingFailureIn(m_error, [&] {
            if (document)
                document->edit("import", [&](Setup& setup) { setInitFromFile(setup, buffer, name, shape); });
        });
    };
    const BufferPlan* planned = m_table.plan() ? findNamed(m_table.plan()->buffers, buffer) : nullptr;
    if (!planned || !m_table.runner()->isAlive())
        return start({});
    m_reader.ask(BufferReader::Transfer, m_table.runner(),
                 [=, type = planned->storage.type](const auto& runner) -> BufferReader::Delivery {
                     Sizes shape;
                     try {
                         shape = runner->ask(InspectFile{file, type}).shape;
                     } catch (const Failure&) {
                         // The decimal mark is chosen in the buffer's settings, so a file that lacks only that goes in.
                         if (!readsWithSomeDecimalMark(*runner, {file, type}))
                             throw;
                     }
                     return [=] { start(shape); };
                 });
}

void TablePane::chooseTarget() {
    if (m_table.columnCount() == 0 || !m_document)
        return;
    const Series series = m_table.seriesAt(m_view->current().column);
    const std::string name = m_table.plan()->buffers[series.buffer].name;
    const auto plan = m_table.plan();
    const auto target = askForTarget(this, "Save " + qs(nameOf(*m_table.plan(), series)),
                                     m_document->path().parent_path() / (name + ".npy"), dataFilters);
    if (target && plan == m_table.plan())
        saveSeries(series, *target);
}

void TablePane::saveSeries(const Series& series, const Path& path) {
    showingFailureIn(m_error, [&] {
        if (series.role == Role::Present && m_table.results() != BufferTable::Results::Current)
            refuse("These results are out of date. Run, and then save them.");
        m_reader.ask(BufferReader::Transfer, m_table.runner(),
                     [=, this, plan = m_table.plan()](const auto& runner) -> BufferReader::Delivery {
                         saveDataFile(path, RemoteElements(runner, *plan, series.buffer, series.role));
                         return [=, this] { say(qs("Saved " + path.string())); };
                     });
    });
}

void TablePane::dragEnterEvent(QDragEnterEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    if (urls.size() == 1 && urls[0].isLocalFile() && !urls[0].path().endsWith(".cl") &&
        !urls[0].path().endsWith(".toml"))
        event->acceptProposedAction();
}

void TablePane::dropEvent(QDropEvent* event) {
    const auto cell = m_view->cellAt(m_view->viewport()->mapFrom(this, event->position().toPoint()));
    if (showingFailureIn(
            m_error, [&] { cell ? void() : refuse("Drop the file on the column of the buffer that it should fill."); }))
        importFile(m_table.plan()->buffers[m_table.seriesAt(cell->column).buffer].name,
                   event->mimeData()->urls().at(0).toLocalFile().toStdString());
    event->acceptProposedAction();
}

} // namespace kp
