#include "base/lists.h"
#include "data/files/file_format.h"
#include "data/files/table_file.h"
#include "document/background/reading.h"
#include "document/editing/setup_edits.h"
#include "document/qt_text.h"
#include "jobs/saving/save_buffer.h"
#include "setup/constants.h"
#include "ui/buffers/table_pane.h"
#include "ui/widgets/file_dialog.h"
#include "ui/widgets/parts.h"

#include <QClipboard>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMimeData>

namespace kp {
namespace {

/// More than a spreadsheet takes gladly; beyond it, a file is the way.
constexpr std::uint64_t maxClipboardCells = 1 << 20;

QString dialogFiltersFor(FileUse use) {
    QStringList filters;
    for (const FileFilter& filter : dataFileFilters(use))
        filters << qs(fmt::format("{} (*{})", filter.title, join(filter.endings, " *")));
    return filters.join(";;") + ";;All files (*)";
}

} // namespace

void TablePane::setCells(const CellPosition& corner, const std::vector<Strings>& rows) {
    if (!source().setup())
        return;
    const Scope scope = scopeOrPartOf(source().setup()->setup());
    source().setup()->edit(rows.size() == 1 && rows[0].size() == 1 ? "edit of a cell" : "paste", [&](Setup& setup) {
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
        setCells({area.rows.first, area.columns.first}, rows);
    });
}

void TablePane::copy() {
    const CellArea area = m_view->selection();
    showingFailureIn(m_error, [&] {
        if (Wide{area.rows.count} * area.columns.count > maxClipboardCells)
            refuse("More than {} cells cannot be copied. Save the buffer as a file instead.", maxClipboardCells);
        if (!m_table.runner())
            refuse("The buffers are no longer on the device. Run, and then copy them.");
        std::vector<Slice> slices;
        for (const Region& region : m_table.regionsIn(area))
            for (const Range& range : region.ranges)
                if (region.role != Role::Present || m_table.results() != BufferTable::Results::None)
                    slices.push_back({region.buffer, region.role, range});
        m_copies.start(reading(m_table.runner(), IfLost::Fail,
                               [=, this, plan = m_table.plan(), layouts = m_table.layouts()](Peer& runner) -> Delivery {
                                   return [=, this, pages = BufferPages::read(runner, slices, layouts)] {
                                       if (plan == m_table.plan())
                                           QGuiApplication::clipboard()->setText(qs(textOf(area, pages)));
                                   };
                               }));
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
    if (buffer.empty() || !source().setup())
        return;
    const QString filters = dialogFiltersFor(FileUse::Reading);
    for (const Path& path : askForFiles(this, qs("Start " + buffer + " from a File"),
                                        source().setup()->path().parent_path(), filters, false))
        importFile(buffer, path);
}

void TablePane::importFile(const std::string& buffer, const Path& path) {
    if (!source().setup())
        return;
    const Path file = resolvedPath(path);
    const std::string near = file.lexically_proximate(source().setup()->path().parent_path());
    const auto start = [this, buffer, document = QPointer(source().setup()),
                        name = near.starts_with("../..") ? file.string() : near](const Sizes& shape) {
        showingFailureIn(m_error, [&] {
            if (document)
                document->edit("import", [&](Setup& setup) { setInitFromFile(setup, buffer, name, shape); });
        });
    };
    const BufferPlan* planned = m_table.plan() ? findNamed(m_table.plan()->buffers, buffer) : nullptr;
    if (!planned || !m_table.runner() || !m_table.runner()->isAlive())
        return start({});
    m_transfers.append(
        reading(m_table.runner(), IfLost::Fail, [=, type = planned->storage.type](Peer& runner) -> Delivery {
            Sizes shape;
            try {
                shape = runner.ask(InspectFile{file, type}).shape;
            } catch (const Failure& failure) {
                // What settles it is chosen in the buffer's settings, so a file that is only ambiguous goes in.
                if (failure.ambiguity == Ambiguity::None)
                    throw;
            }
            return [=] { start(shape); };
        }));
}

void TablePane::chooseTarget() {
    if (m_table.columnCount() == 0 || !source().setup())
        return;
    const Series series = m_table.seriesAt(m_view->current().column);
    const std::string name = m_table.plan()->buffers[series.buffer].name;
    const auto plan = m_table.plan();
    const auto target =
        askForTarget(this, "Save " + qs(nameOf(*m_table.plan(), series)),
                     source().setup()->path().parent_path() / (name + ".npy"), dialogFiltersFor(FileUse::Saving));
    if (target && plan == m_table.plan())
        saveSeries(series, *target);
}

void TablePane::saveSeries(const Series& series, const Path& path) {
    showingFailureIn(m_error, [&] {
        if (series.role == Role::Present && m_table.results() != BufferTable::Results::Current)
            refuse("These results are out of date. Run, and then save them.");
        if (!m_table.runner())
            refuse("The buffers are no longer on the device. Run, and then save them.");
        source().protectInputsFrom(path);
        m_transfers.append(
            reading(m_table.runner(), IfLost::Fail,
                    [=, this, plan = m_table.plan(), runner = m_table.runner()](Peer&) -> Delivery {
                        const Messages notes = saveBuffer(runner, *plan, series.buffer, series.role, path);
                        return [=, this] {
                            say(qs("Saved " + path.string() + (notes.empty() ? "" : ". " + notes.front().text)));
                        };
                    }));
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
