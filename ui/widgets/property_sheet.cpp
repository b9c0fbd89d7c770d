#include "ui/widgets/property_sheet.h"

#include "document/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>

#include <span>

namespace kp {
namespace {

constexpr int arrowWidth = 22;

Row rowAt(const QModelIndex& index) {
    return index.siblingAtColumn(0).data(Qt::UserRole).value<Row>();
}

Row rowOf(const QTreeWidgetItem* item) {
    return item->data(0, Qt::UserRole).value<Row>();
}

bool isItemFor(const QTreeWidgetItem* item, const Row& row) {
    return item->text(0) == row.label && rowOf(item).kind == row.kind;
}

QRect boxIn(const QRect& cell) {
    return cell.adjusted(0, 2, -8, -2);
}

void drawElided(QPainter& painter, const QRect& rect, const QString& text, const QColor& colour) {
    painter.setPen(colour);
    painter.drawText(rect, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text.left(300), Qt::ElideRight, rect.width()));
}

void drawValue(QPainter& painter, const Row& row, const QRect& cell, bool hasFocus) {
    const bool boxed = row.kind != Row::Kind::Summary && row.kind != Row::Kind::Link;
    const QRect box = boxIn(cell);
    QRect text = box.adjusted(7, 0, -5, 0);
    if (boxed || hasFocus) {
        painter.setPen(hasFocus ? theme().accent : theme().border);
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    }
    if (!row.choices.isEmpty()) {
        icon("down", &Theme::faint).paint(&painter, QRect(box.right() - 17, box.center().y() - 5, 12, 12));
        text.setRight(box.right() - arrowWidth);
    }
    if (row.guessed) {
        const int width = painter.fontMetrics().horizontalAdvance("guessed");
        drawElided(painter, text.adjusted(text.width() - width - 2, 0, 0, 0), "guessed", theme().warning);
        text.setRight(text.right() - width - 6);
    }
    drawElided(painter, text, row.value.isEmpty() ? row.placeholder : row.value,
               row.value.isEmpty()           ? theme().faint
               : row.kind == Row::Kind::Link ? theme().accent
               : boxed                       ? theme().text
                                             : theme().dim);
}

} // namespace

class PropertySheet::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(PropertySheet* sheet) : QStyledItemDelegate(sheet), m_sheet(sheet) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {40, option.fontMetrics.height() + (rowAt(index).kind == Row::Kind::Heading ? 16 : 11)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Row row = rowAt(index);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (row.kind == Row::Kind::Heading) {
            QFont font = option.font;
            font.setWeight(QFont::DemiBold);
            painter->setFont(font);
            drawElided(*painter, option.rect.adjusted(-8, 7, 0, 0), row.label, theme().text);
        } else if (index.column() == 0) {
            drawElided(*painter, option.rect.adjusted(0, 0, -4, 0), row.label,
                       row.kind == Row::Kind::Summary ? theme().text : theme().dim);
        } else {
            drawValue(*painter, row, option.rect,
                      m_sheet->m_tree->hasFocus() && m_sheet->m_tree->currentIndex().siblingAtColumn(1) == index);
        }
        painter->restore();
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const override {
        auto* editor = new QLineEdit(parent);
        editor->setMaxLength(INT_MAX);
        editor->setText(rowAt(index).value);
        editor->setPlaceholderText(rowAt(index).placeholder);
        editor->selectAll();
        return editor;
    }

    void setEditorData(QWidget*, const QModelIndex&) const override {} // A refresh must not undo typing.

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option, const QModelIndex&) const override {
        editor->setGeometry(boxIn(option.rect));
    }

    void setModelData(QWidget* widget, QAbstractItemModel*, const QModelIndex& index) const override {
        auto* editor = static_cast<QLineEdit*>(widget);
        if (!editor->isModified())
            return;
        editor->setModified(false);
        m_sheet->apply(rowAt(index), editor->text());
    }

private:
    PropertySheet* m_sheet;
};

PropertySheet::PropertySheet(const QString& name) : m_error(makeLabel("error", name + "Error")) {
    m_tree->setObjectName(name);
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(16);
    m_tree->setColumnWidth(0, 16 + 15 * fontMetrics().averageCharWidth());
    m_tree->setSelectionMode(QTreeWidget::NoSelection);
    m_tree->setEditTriggers(QTreeWidget::NoEditTriggers);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setVerticalScrollMode(QTreeWidget::ScrollPerPixel);
    m_tree->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_tree->setItemDelegate(new Delegate(this));
    m_tree->installEventFilter(this);
    m_tree->viewport()->installEventFilter(this);
    m_error->hide();
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(m_tree);
    column->addWidget(m_error);
    setFocusProxy(m_tree);
    connect(m_tree, &QTreeWidget::currentItemChanged, m_tree->viewport(), qOverload<>(&QWidget::update));
}

void PropertySheet::setRows(const Rows& rows) {
    synchronise(m_tree->invisibleRootItem(), rows);
}

void PropertySheet::synchronise(QTreeWidgetItem* parent, const Rows& rows) {
    const auto isBeingTypedIn = [this](QTreeWidgetItem* item, std::span<const Row> coming) {
        return m_tree->isPersistentEditorOpen(item, 1) &&
               std::ranges::any_of(coming, [item](const Row& row) { return isItemFor(item, row); });
    };
    int position = 0;
    for (const Row& row : rows) {
        const std::span<const Row> rest(&row, std::to_address(rows.end()));
        int same = position;
        // The rows before a match go, and the one that is being typed in must stay.
        while (same < parent->childCount() && !isItemFor(parent->child(same), row))
            same = isBeingTypedIn(parent->child(same), rest) ? parent->childCount() : same + 1;
        if (same == parent->childCount())
            parent->insertChild(same = position, new QTreeWidgetItem);
        for (; same > position; --same)
            delete parent->child(position);
        QTreeWidgetItem* item = parent->child(position++);
        Row own = row;
        own.children.clear();
        item->setData(0, Qt::UserRole, QVariant::fromValue(own));
        item->setText(0, row.label);
        item->setText(1, row.value);
        item->setFlags(row.kind == Row::Kind::Heading ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsEditable);
        item->setFirstColumnSpanned(row.kind == Row::Kind::Heading);
        item->setToolTip(0, plainTip(row.tip));
        item->setToolTip(
            1, plainTip(row.guessed ? "Guessed from the source. Change it to make it yours.\n" + row.tip : row.tip));
        synchronise(item, row.children);
    }
    while (parent->childCount() > position)
        delete parent->child(position);
}

void PropertySheet::editRow(const QString& label) {
    const QList<QTreeWidgetItem*> found = m_tree->findItems(label, Qt::MatchExactly);
    if (found.isEmpty())
        return;
    m_tree->setCurrentItem(found.last(), 1);
    activate(found.last(), false);
}

void PropertySheet::activate(QTreeWidgetItem* item, bool onArrow) {
    const Row row = rowOf(item);
    if (row.kind == Row::Kind::Summary)
        item->setExpanded(!item->isExpanded());
    else if (row.kind == Row::Kind::Link)
        apply(row, {});
    else if (row.kind == Row::Kind::Field && (!onArrow || row.choices.isEmpty()))
        m_tree->editItem(item, 1);
    else if (!row.choices.isEmpty())
        offerChoices(item, row);
}

void PropertySheet::offerChoices(QTreeWidgetItem* item, const Row& row) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const QString& choice : row.choices) {
        QAction* action = menu->addAction(plainLabel(choice), this, [=, this] { apply(row, choice); });
        action->setCheckable(true);
        action->setChecked(row.kind == Row::Kind::Toggles ? row.value.split(", ").contains(choice)
                                                          : row.value == choice);
    }
    const QRect box = boxIn(m_tree->visualRect(m_tree->indexFromItem(item, 1)));
    menu->setMinimumWidth(box.width());
    menu->popup(m_tree->viewport()->mapToGlobal(box.bottomLeft()));
}

void PropertySheet::apply(const Row& row, const QString& text) {
    attempt([&] { row.set(text.toStdString()); });
}

void PropertySheet::attempt(const std::function<void()>& work) {
    showingFailureIn(m_error, work);
}

bool PropertySheet::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseButtonRelease && static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton) {
        const QPoint point = static_cast<QMouseEvent*>(event)->pos();
        if (QTreeWidgetItem* item = m_tree->itemAt(point);
            item && item == m_tree->currentItem() && point.x() >= m_tree->visualItemRect(item).left())
            activate(item, point.x() > m_tree->viewport()->width() - 8 - arrowWidth);
    } else if (event->type() == QEvent::KeyPress && watched == m_tree && m_tree->hasFocus() && m_tree->currentItem()) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool opensChoices = key->key() == Qt::Key_Down && key->modifiers() == Qt::AltModifier;
        if (opensChoices || QList<int>{Qt::Key_Return, Qt::Key_Enter, Qt::Key_F2, Qt::Key_Space}.contains(key->key())) {
            activate(m_tree->currentItem(), opensChoices);
            return true;
        }
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace kp
