#include "ui/compare/text_table_view.h"

#include "document/qt_text.h"
#include "ui/theme/theme.h"

#include <QHeaderView>
#include <QResizeEvent>
#include <QScrollBar>

#include <numeric>

namespace kp {

class TextTableView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void replace(TextTable table, Marks marks) {
        beginResetModel();
        m_table = table.empty() ? TextTable(1) : std::move(table);
        m_marks = std::move(marks);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_table.size()) - 1;
    }

    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_table[0].size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const std::string& text = m_table[index.row() + 1][index.column()];
        switch (role) {
        case Qt::DisplayRole: return qs(text);
        case Qt::ToolTipRole: return plainTip(qs(text));
        case Qt::BackgroundRole:
            return m_marks && m_marks(index.row() + 1, index.column()) ? theme().mismatch : QVariant();
        default: return {};
        }
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? qs(m_table[0].at(section)) : QVariant();
    }

private:
    TextTable m_table = TextTable(1);
    Marks m_marks;
};

TextTableView::TextTableView(const QString& name) : m_model(new Model(this)) {
    setObjectName(name);
    setModel(m_model);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setResizeContentsPrecision(300);
    horizontalHeader()->setStyleSheet(
        "QHeaderView::section { background: palette(window); border: none; padding: 3px; }");
}

void TextTableView::display(TextTable table, Marks marks) {
    const int position = verticalScrollBar()->value();
    m_model->replace(std::move(table), std::move(marks));
    fitColumns();
    verticalScrollBar()->setValue(position);
}

void TextTableView::fitColumns() {
    std::vector<int> wanted(model()->columnCount());
    for (int column = 0; column < std::ssize(wanted); ++column)
        wanted[column] = std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column)) + 14;
    const int letter = fontMetrics().averageCharWidth();
    int widest = 34 * letter;
    const auto add = [&](int sum, int width) { return sum + std::min(width, widest); };
    while (widest > 17 * letter && std::accumulate(wanted.begin(), wanted.end(), 0, add) > viewport()->width())
        --widest;
    for (int column = 0; column < std::ssize(wanted); ++column)
        setColumnWidth(column, std::min(wanted[column], widest));
}

void TextTableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

} // namespace kp
