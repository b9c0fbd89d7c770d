#pragma once

#include "jobs/marking/verdict.h"
#include "ui/log/log_pane.h"

#include <QLabel>
#include <QToolButton>

namespace kp {

/// A verdict: one sentence, and what went wrong at which lines. It is hidden while there is nothing to say.
class VerdictView : public QWidget {
    Q_OBJECT

public:
    VerdictView();

    void display(const Verdict& verdict, bool hasNextLesson);
    /// In place of a verdict, such as how far it has come.
    void displayNote(const QString& text, const Messages& messages = {});
    /// What went wrong stays to be read while it is mended, but not as the verdict.
    void outdate();

signals:
    void placeChosen(const kp::Location& where);
    void trialChosen(const kp::Trial& trial);
    void nextLessonChosen();

private:
    enum class Tone { Plain, Good, Partial, Bad };

    void present(const QString& text, Tone tone, const Messages& messages);
    void setHeadline(const QString& text, Tone tone);
    void fitMessages();

    QLabel* m_headline;
    LogPane* m_messages = new LogPane("verdictMessages");
    QToolButton* m_tryTrial;
    QToolButton* m_next;
    Trial m_failedTrial;
};

} // namespace kp
