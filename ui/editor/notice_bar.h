#pragma once

#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QLabel>

#include <functional>

namespace kp {

/// A strip above the editor that tells or asks something, and lets the user go on working meanwhile.
class NoticeBar : public QWidget {
public:
    struct Choice {
        QString label;
        std::function<void()> action;
    };

    /// `name` is its text's. `tint` is the colour behind it.
    NoticeBar(const QString& name, QColor Theme::*tint);

    void display(const std::string& text, std::vector<Choice> choices);

private:
    void paintEvent(QPaintEvent* event) override;

    QColor Theme::*m_tint;
    QLabel* m_text;
    QHBoxLayout* m_row;
    std::vector<Choice> m_choices;
};

} // namespace kp
