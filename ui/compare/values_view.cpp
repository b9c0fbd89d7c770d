#include "ui/compare/values_view.h"

#include "base/lists.h"
#include "document/qt_text.h"
#include "ui/widgets/parts.h"

namespace kp {

ValuesView::ValuesView() : m_note(makeLabel("hint", "valuesNote")) {
    m_buffers->setToolTip("The buffer to show");
    m_buffers->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_table->setSelectionBehavior(QAbstractItemView::SelectItems); // A chosen row would hide its marks.
    m_index->setObjectName("comparedIndex");
    m_index->setPlaceholderText("Go to index");
    m_index->setMaximumWidth(110);
    const auto jump = [this](Direction direction) { return [=, this] { goTo(currentElement(), direction); }; };
    QHBoxLayout* row =
        makeRow({m_buffers, makeButton("previousDifference", "up", "Previous difference", jump(Direction::Backwards)),
                 makeButton("nextDifference", "down", "Next difference", jump(Direction::Forwards)), m_index});
    row->addWidget(m_note, 1);
    QVBoxLayout* column = makeColumn(this);
    column->addLayout(row);
    column->addWidget(m_table);
    connect(&m_reads, &JobTracker::failed, this,
            [this](const Failure& failure) { m_note->setText(qs(failure.message.text)); });
    connect(m_buffers, &QComboBox::activated, this, &ValuesView::openBuffer);
    connect(m_index, &QLineEdit::returnPressed, this, [this] {
        if (const auto element = parseCount(m_index->text().trimmed().toStdString()))
            return goTo(*element);
        m_note->setText("An index is a whole number.");
    });
}

void ValuesView::display(SharedComparison comparison) {
    m_comparison = std::move(comparison);
    m_reads.drop();
    m_buffers->clear();
    m_note->clear();
    m_table->display({});
    if (!m_comparison || !m_comparison->reference())
        return;
    for (const BufferPlan& buffer : m_comparison->reference()->outcome.plan->buffers) {
        m_buffers->addItem(qs(buffer.name));
        if (buffer.isWritten)
            m_buffers->setCurrentText(qs(buffer.name));
    }
    for (const DeviceResult& result : m_comparison->devices)
        for (const Difference& difference : result.differences)
            if (difference.result.first)
                m_buffers->setCurrentText(qs(difference.name));
    openBuffer();
}

void ValuesView::openBuffer() {
    std::optional<std::uint64_t> first;
    for (const DeviceResult& result : m_comparison->devices)
        if (const Difference* difference = findNamed(result.differences, m_buffers->currentText().toStdString());
            difference && difference->result.first)
            first = std::min(first.value_or(UINT64_MAX), difference->result.first->element);
    m_note->setText(first ? "" : "No device differs in this buffer.");
    goTo(first.value_or(0));
}

std::uint64_t ValuesView::currentElement() const {
    return m_page.first + std::max(0, m_table->currentIndex().row()) / m_page.rowsPerElement;
}

void ValuesView::goTo(std::uint64_t element, std::optional<Direction> direction) {
    if (m_buffers->count() == 0)
        return;
    const std::string buffer = m_buffers->currentText().toStdString();
    const auto runners =
        mapped(m_comparison->devices, [](const DeviceResult& result) { return result.outcome.runner; });
    if (std::ranges::none_of(runners, [](const auto& runner) { return runner && runner->isAlive(); }))
        return m_note->setText("The values are no longer on the devices. Compare brings them back.");
    m_reads.start([=, this, comparison = m_comparison](const Job& job) -> Delivery {
        const std::stop_callback onStop(job.stop, [&] { comparison->endRunners(); });
        const std::uint64_t target =
            direction ? findDifference(*comparison, buffer, element, *direction).value_or(element) : element;
        return [=, this, page = valuesAround(*comparison, buffer, target)] { showPage(page, target); };
    });
}

void ValuesView::showPage(const ValuesPage& page, std::uint64_t element) {
    m_page = page;
    m_table->display(page.table,
                     [differs = page.differs](std::size_t row, std::size_t column) { return differs[row][column]; });
    const std::uint64_t last = (page.table.size() - 1) / page.rowsPerElement - 1;
    const QModelIndex cell =
        m_table->model()->index(static_cast<int>(std::min(element - page.first, last) * page.rowsPerElement), 0);
    m_table->setCurrentIndex(cell);
    m_table->scrollTo(cell, QAbstractItemView::PositionAtCenter);
}

} // namespace kp
