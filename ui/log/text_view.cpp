#include "ui/log/text_view.h"

#include "ui/theme/theme.h"

#include <QEvent>
#include <QPainter>

namespace kp {

TextView::TextView(const QString& name, QString hint) : m_hint(std::move(hint)) {
    setObjectName(name);
    setUtf8(true);
    setReadOnly(true);
    setMargins(0);
    setCaretWidth(0);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    SendScintilla(SCI_SETUNDOCOLLECTION, 0);
    SendScintilla(SCI_SETMARGINLEFT, 0, 9);
    applyTheme();
}

void TextView::reset() {
    clear();
    setScrollWidth(1);
    viewport()->update();
}

void TextView::add(std::string_view text) {
    setReadOnly(false);
    SendScintilla(SCI_APPENDTEXT, text.size(), text.data());
    setReadOnly(true);
    viewport()->update();
}

int TextView::lineCount() const {
    return lines() - (lineLength(lines() - 1) == 0);
}

void TextView::applyTheme() {
    setFont(codeFont());
    setPaper(theme().base);
    setColor(theme().text);
    setSelectionBackgroundColor(theme().selection);
    setSelectionForegroundColor(theme().text);
}

void TextView::changeEvent(QEvent* event) {
    QsciScintilla::changeEvent(event);
    if (changesTheme(*event))
        applyTheme();
}

void TextView::paintEvent(QPaintEvent* event) {
    QsciScintilla::paintEvent(event);
    if (length() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(theme().dim);
    painter.drawText(viewport()->rect().adjusted(9, 9, -9, -9), Qt::TextWordWrap, m_hint);
}

} // namespace kp
