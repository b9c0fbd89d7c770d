#pragma once

#include "setup/lesson.h"

#include <QTextBrowser>

namespace kp {

/// A lesson's text, followed by the hints that have been asked for. HTML in them is shown as text.
class LessonText : public QTextBrowser {
public:
    LessonText();

    /// From the top.
    void display(const Lesson& lesson, int hintsShown);
    /// Scrolls to the last hint.
    void displayHints(const Lesson& lesson, int hintsShown);

private:
    void rebuild();
    void changeEvent(QEvent* event) override;
    QVariant loadResource(int type, const QUrl& name) override;

    Path m_folder;
    QString m_markdown;
};

} // namespace kp
