#pragma once

#include "ui/lessons/course.h"
#include "ui/lessons/lesson_text.h"
#include "ui/lessons/verdict_view.h"

#include <QComboBox>

namespace kp {

/// A course's lessons with what has been achieved, and one of them: its text, its hints and its verdict.
class LessonPane : public QWidget {
    Q_OBJECT

public:
    LessonPane();

    void display(const Course& course, int index);
    void showAchievements(const Course& course);
    void showHints(const Lesson& lesson);
    /// The button that tests an answer then stops the test.
    void setBusy(bool isBusy);
    VerdictView& verdict() { return *m_verdict; }

signals:
    void shown();
    void lessonChosen(int index);
    void testRequested();
    void stopRequested();
    void hintRequested();
    void solutionRequested();

private:
    void countHints(const Lesson& lesson);
    void showEvent(QShowEvent* event) override;

    QComboBox* m_choice = new QComboBox;
    LessonText* m_text = new LessonText;
    VerdictView* m_verdict = new VerdictView;
    QToolButton* m_previous;
    QToolButton* m_next;
    QToolButton* m_test;
    QToolButton* m_hint;
    bool m_isBusy = false;
};

} // namespace kp
