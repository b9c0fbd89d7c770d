#pragma once

#include <QString>

#include <string_view>

namespace kp {

inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

/// For a tooltip, which would otherwise take the user's text for markup.
inline QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

/// For a menu or a tab, where & would mark a shortcut.
inline QString plainLabel(QString text) {
    return text.replace('&', "&&");
}

} // namespace kp
