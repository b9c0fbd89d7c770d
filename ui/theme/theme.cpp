#include "ui/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QFontInfo>
#include <QFontMetrics>
#include <QPalette>
#include <QStyle>

namespace kp {
namespace {

const Theme light{.window = 0xf4f5f7,
                  .base = 0xffffff,
                  .text = 0x1f2430,
                  .dim = 0x5c6573,
                  .faint = 0x9aa2ae,
                  .border = 0xd9dde3,
                  .hover = 0xe5e8ec,
                  .handle = 0xc9ced6,
                  .selection = 0xd3e3fd,
                  .currentLine = 0xf5f7fb,
                  .accent = 0x2563eb,
                  .accentFill = 0x2563eb,
                  .error = 0xc62828,
                  .warning = 0x9a6700,
                  .success = 0x1a7f37,
                  .changed = 0xe7f6ec,
                  .mismatch = 0xfde3e3,
                  .lit = 0xfff0b8,
                  .keyword = 0x8250df,
                  .type = 0x0b6e99,
                  .qualifier = 0xc2255c,
                  .function = 0x1d4ed8,
                  .macro = 0x9a6700,
                  .number = 0xb4480b,
                  .string = 0x1a7f37,
                  .comment = 0x6e7781};

const Theme dark{.window = 0x23262e,
                 .base = 0x1a1d23,
                 .text = 0xdde1e8,
                 .dim = 0x9ba3b1,
                 .faint = 0x68707e,
                 .border = 0x363b46,
                 .hover = 0x313641,
                 .handle = 0x454b58,
                 .selection = 0x2a4470,
                 .currentLine = 0x21252d,
                 .accent = 0x6ea8ff,
                 .accentFill = 0x2f6fed,
                 .error = 0xff8080,
                 .warning = 0xe3b341,
                 .success = 0x5fd07c,
                 .changed = 0x1c3327,
                 .mismatch = 0x4a2328,
                 .lit = 0x554618,
                 .keyword = 0xc79bff,
                 .type = 0x5fc9e0,
                 .qualifier = 0xff85b0,
                 .function = 0x82b1ff,
                 .macro = 0xe3b341,
                 .number = 0xffab70,
                 .string = 0x8fd694,
                 .comment = 0x8590a0};

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < 128;
}

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.window, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText,
                            QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.faint);
    }
    palette.setColor(QPalette::Base, theme.base);
    palette.setColor(QPalette::AlternateBase, theme.currentLine);
    palette.setColor(QPalette::ToolTipBase, theme.base);
    palette.setColor(QPalette::Highlight, theme.selection);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::PlaceholderText, theme.faint);
    return palette;
}

QString styleSheetOf(const Theme& theme) {
    QFile file(":/resources/themes/style.qss");
    QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char*, QColor>> colours{{"@accentFill", theme.accentFill},
                                                                        {"@accent", theme.accent},
                                                                        {"@window", theme.window},
                                                                        {"@base", theme.base},
                                                                        {"@text", theme.text},
                                                                        {"@dim", theme.dim},
                                                                        {"@faint", theme.faint},
                                                                        {"@border", theme.border},
                                                                        {"@hover", theme.hover},
                                                                        {"@handle", theme.handle},
                                                                        {"@selection", theme.selection},
                                                                        {"@error", theme.error},
                                                                        {"@warning", theme.warning},
                                                                        {"@success", theme.success},
                                                                        {"@changed", theme.changed},
                                                                        {"@mismatch", theme.mismatch}};
    for (const auto& [name, colour] : colours)
        sheet.replace(name, colour.name());
    const QFont font = QApplication::font();
    return sheet.replace("@tabHeight", QString::number(std::max(20, QFontMetrics(font).height() + 2)) + "px")
        .replace("@fontSize",
                 QString::number(font.pointSizeF() > 0 ? font.pointSizeF() : QFontInfo(font).pointSizeF()) + "pt");
}

} // namespace

void applyScheme(Scheme scheme) {
    // Read before our own palette hides the desktop's.
    static const bool systemIsDark =
        isDark(QApplication::palette()) || qEnvironmentVariable("GTK_THEME").contains("dark", Qt::CaseInsensitive);
    static const QStyle* const style = QApplication::setStyle("Fusion");
    Q_UNUSED(style)
    const Theme& chosen = scheme == Scheme::Dark || (scheme == Scheme::System && systemIsDark) ? dark : light;
    QApplication::setPalette(paletteOf(chosen));
    qApp->setStyleSheet(styleSheetOf(chosen));
}

void setTextScale(qreal scale) {
    static const QFont desktops = QApplication::font();
    QFont font = desktops;
    font.setPointSizeF(QFontInfo(desktops).pointSizeF() * scale);
    QApplication::setFont(scale == 1 ? desktops : font);
    qApp->setStyleSheet(styleSheetOf(theme()));
}

const Theme& theme() {
    return isDark(QApplication::palette()) ? dark : light;
}

bool changesTheme(const QEvent& event) {
    return event.type() == QEvent::StyleChange;
}

QFont codeFont() {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

} // namespace kp
