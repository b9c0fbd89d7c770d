#include "ui/widgets/parts.h"

#include "base/failure.h"
#include "document/qt_text.h"
#include "ui/theme/theme.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QGraphicsOpacityEffect>
#include <QLineEdit>
#include <QPainter>

namespace kp {
namespace {

/// A line that is too long ends in an ellipsis, where a plain label would cut a number short without a sign.
class ElidingLabel : public QLabel {
    void paintEvent(QPaintEvent* event) override {
        const QRect room = contentsRect();
        if (wordWrap() || text().contains('\n') || fontMetrics().horizontalAdvance(text()) <= room.width())
            return QLabel::paintEvent(event);
        QPainter(this).drawText(room, static_cast<int>(alignment()),
                                fontMetrics().elidedText(text(), Qt::ElideRight, room.width()));
    }
};

} // namespace

QLabel* makeLabel(const char* role, const QString& name) {
    auto* label = new ElidingLabel;
    label->setObjectName(name);
    label->setProperty("role", role);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->setContentsMargins(8, 3, 8, 3);
    return label;
}

QLabel* makeGivenUpNote(const QString& name) {
    QLabel* note = makeLabel("note", name);
    note->setText("The device's memory has gone to other tabs. This is what was in view; Run brings the rest back.");
    note->setWordWrap(true);
    note->hide();
    return note;
}

QToolButton* makeButton(const QString& name, const QString& iconName, const QString& tip,
                        const std::function<void()>& onClick) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    if (iconName.isEmpty())
        button->setText(tip);
    else
        button->setIcon(icon(iconName, &Theme::dim));
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    QObject::connect(button, &QToolButton::clicked, button, onClick);
    return button;
}

QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 4, 6, 4);
    row->setSpacing(4);
    for (QWidget* widget : widgets)
        widget ? row->addWidget(widget) : row->addStretch();
    return row;
}

QVBoxLayout* makeColumn(QWidget* parent) {
    auto* column = new QVBoxLayout(parent);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    return column;
}

void setDimmed(QWidget* widget, bool isDimmed) {
    if ((widget->graphicsEffect() != nullptr) == isDimmed)
        return;
    auto* fading = isDimmed ? new QGraphicsOpacityEffect : nullptr;
    if (fading)
        fading->setOpacity(0.5);
    widget->setGraphicsEffect(fading);
}

void commitTyping() {
    auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget());
    if (auto* view = field ? qobject_cast<QAbstractScrollArea*>(field->parentWidget()->parentWidget()) : nullptr)
        view->setFocus();
}

bool showingFailureIn(QLabel* label, const std::function<void()>& work) {
    label->clear();
    try {
        work();
    } catch (const std::exception&) {
        label->setText(qs(currentFailure().message.text));
    }
    label->setWordWrap(true);
    label->setVisible(!label->text().isEmpty());
    return label->text().isEmpty();
}

} // namespace kp
