#include "ui/editor/notice_bar.h"

#include "document/qt_text.h"
#include "ui/widgets/parts.h"

#include <QPainter>
#include <QPushButton>

namespace kp {

NoticeBar::NoticeBar(const QString& name, QColor Theme::*tint)
    : m_tint(tint), m_text(makeLabel("plain", name)), m_row(makeRow({m_text})) {
    m_text->setWordWrap(true);
    m_row->setStretch(0, 1);
    m_row->setContentsMargins(3, 4, 6, 5);
    setLayout(m_row);
    hide();
}

void NoticeBar::display(const std::string& text, std::vector<Choice> choices) {
    m_text->setText(qs(text));
    const bool hasTheseButtons = std::ranges::equal(choices, m_choices, {}, &Choice::label, &Choice::label);
    m_choices = std::move(choices);
    show();
    if (hasTheseButtons)
        return;
    while (const std::unique_ptr<QLayoutItem> old{m_row->takeAt(1)}) {
        old->widget()->hide();
        old->widget()->deleteLater(); // It may be the one that is being clicked.
    }
    for (const Choice& choice : m_choices) {
        const std::size_t index = &choice - m_choices.data();
        auto* button = new QPushButton(choice.label);
        button->setFocusPolicy(Qt::TabFocus); // After a click, typing goes on in the editor.
        connect(button, &QPushButton::clicked, this, [this, index] { std::function(m_choices.at(index).action)(); });
        m_row->addWidget(button);
        button->show();
    }
}

void NoticeBar::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().*m_tint);
    painter.fillRect(0, height() - 1, width(), 1, theme().border);
}

} // namespace kp
