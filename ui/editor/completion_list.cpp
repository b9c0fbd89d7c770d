#include "ui/editor/completion_list.h"

#include "document/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

#include <QKeyEvent>

#include <span>

namespace kp {

CompletionList::CompletionList(QWidget* parent) : QFrame(parent), m_description(makeLabel("hint", "completionDescription")) {
    setProperty("role", "bubble");
    m_names->setObjectName("completions");
    m_names->setColumnCount(2);
    m_names->setHeaderHidden(true);
    m_names->setRootIsDecorated(false);
    m_names->setUniformRowHeights(true);
    m_names->setFocusPolicy(Qt::NoFocus);
    m_names->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_names->setColumnWidth(0, 190);
    QVBoxLayout* column = makeColumn(this);
    column->setContentsMargins(2, 2, 2, 2);
    column->addWidget(m_names);
    column->addWidget(m_description);
    hide();
    connect(m_names, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        m_description->setText(item ? item->data(0, Qt::UserRole).toString() : QString());
    });
    connect(m_names, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) { emit chosen(item->text(0)); });
}

void CompletionList::offer(const std::vector<Completion>& completions, const QRect& word) {
    constexpr std::size_t maxNames = 200;
    m_names->clear();
    for (const Completion& completion : std::span(completions).first(std::min(completions.size(), maxNames))) {
        auto* item = new QTreeWidgetItem(m_names, {qs(completion.name), qs(completion.detail)});
        item->setFont(0, codeFont());
        item->setForeground(1, theme().dim);
        item->setData(0, Qt::UserRole, qs(completion.description));
    }
    const bool described = std::ranges::any_of(completions, [](const Completion& completion) { return !completion.description.empty(); });
    m_description->setVisible(described);
    m_names->setFixedHeight(std::min(m_names->topLevelItemCount(), 7) * std::max(0, m_names->sizeHintForRow(0)) + 2);
    resize(std::min(500, parentWidget()->width()), m_names->height() + 4 + (described ? m_description->sizeHint().height() : 0));
    const bool fitsBelow = word.bottom() + height() < parentWidget()->height() || word.top() < height();
    move(std::max(0, std::min(word.left() - 5, parentWidget()->width() - width())), fitsBelow ? word.bottom() + 1 : word.top() - height());
    show();
    raise();
}

void CompletionList::narrow(const QString& typed) {
    m_typed = typed;
    QTreeWidgetItem* first = nullptr;
    bool addsSomething = false;
    for (QTreeWidgetItemIterator item(m_names); *item; ++item) {
        (*item)->setHidden(!(*item)->text(0).startsWith(typed, Qt::CaseInsensitive));
        if (!(*item)->isHidden() && (!first || (*item)->text(0) == typed))
            first = *item;
        addsSomething |= !(*item)->isHidden() && (*item)->text(0) != typed;
    }
    m_names->setCurrentItem(first);
    if (!addsSomething)
        hide();
}

bool CompletionList::handle(const QKeyEvent& key) {
    QTreeWidgetItem* current = m_names->currentItem();
    if (isHidden() || !current || key.modifiers() & (Qt::ControlModifier | Qt::ShiftModifier))
        return false;
    switch (key.key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
        if (QTreeWidgetItem* next = key.key() == Qt::Key_Up ? m_names->itemAbove(current) : m_names->itemBelow(current))
            m_names->setCurrentItem(next);
        return true;
    case Qt::Key_Escape: hide(); return true;
    case Qt::Key_Tab:
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (current->text(0) == m_typed) // The word is whole, so Enter begins a line.
            return false;
        emit chosen(current->text(0));
        return true;
    default: return false;
    }
}

} // namespace kp
