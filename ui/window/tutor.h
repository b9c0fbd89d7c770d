#pragma once

#include "document/tools/judging.h"
#include "ui/lessons/lesson_pane.h"
#include "ui/window/navigator.h"

#include <QMainWindow>

namespace kp {

/// Gives the window its lessons: their pane, the answer in the editor, and its verdict.
class Tutor : public QObject {
public:
    Tutor(QMainWindow& window, Panes& panes, Navigator& navigator);

    /// A teacher's lesson, or a folder of such; the lessons that come with Kernelpad if `folder` is empty.
    void openCourse(const Path& folder);

    void chooseCourse();
    void showLesson();
    void test();
    void startOver();

private:
    void connectVerdicts(Navigator& navigator);
    /// Shows the pane, with the lesson that was last worked on.
    void reveal();
    void resume();
    void adopt(Course course, const QString& lessonFolder);
    void openLesson(int index);
    /// Brings its tab forward. Null if it cannot be opened.
    CodeEditor* openAnswer();
    bool saveAnswer();
    void answerEdited();
    void stop();
    void showVerdict(const Verdict& verdict);
    void showTrial(const Trial& trial);
    void showSolution();
    /// Runs `work`, and shows its failure under `headline`.
    bool attempt(const QString& headline, const std::function<void()>& work);
    bool eventFilter(QObject* watched, QEvent* event) override;

    const Lesson& lesson() const { return m_course.lessons.at(m_index); }

    QMainWindow& m_window;
    Panes& m_panes;
    LessonPane* m_pane = new LessonPane;
    Course m_course; ///< Empty until the pane is first shown.
    int m_index = 0;
    Path m_answerPath;
    QPointer<CodeEditor> m_solution;
    std::optional<std::string> m_testedText; ///< That the verdict on show, or under way, is about.
    QTimer m_savePause;
    Judging m_verdicts;
};

} // namespace kp
