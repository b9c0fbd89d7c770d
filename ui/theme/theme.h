#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>

class QEvent;

namespace kp {

struct Theme {
    QColor window, base, text, dim, faint, border, hover, handle, selection, currentLine;
    QColor accent, accentFill, error, warning, success;
    QColor changed, mismatch, lit; ///< Behind a table's cells.
    QColor keyword, type, qualifier, function, macro, number, string, comment;
};

enum class Scheme { System, Light, Dark };

void applyScheme(Scheme scheme);
/// Of all text, against the desktop's size. Widgets learn of it as of a new theme.
void setTextScale(qreal scale);
/// The one that goes with the application's present palette.
const Theme& theme();
/// Whether a widget that sets colours of its own should set them again.
bool changesTheme(const QEvent& event);

QFont codeFont();
/// One of resources/icons, in one of the theme's colours.
QIcon icon(const QString& name, QColor Theme::*colour = &Theme::text);
QIcon whiteIcon(const QString& name);

} // namespace kp
