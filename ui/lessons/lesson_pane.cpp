#include "ui/lessons/lesson_pane.h"

#include "document/qt_text.h"
#include "ui/lessons/lesson_record.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

#include <QShowEvent>

namespace kp {

LessonPane::LessonPane() {
    const auto turn = [this](int step) { return [=, this] { emit lessonChosen(m_choice->currentIndex() + step); }; };
    m_previous = makeButton("previousLesson", "left", "Previous lesson", turn(-1));
    m_next = makeButton("nextLesson", "right", "Next lesson", turn(1));
    m_test = makeButton("testAnswer", {}, {}, [this] { m_isBusy ? emit stopRequested() : emit testRequested(); });
    m_hint = makeButton("hint", {}, "Show a hint below the text", [this] { emit hintRequested(); });
    QToolButton* solution = makeButton("solution", {}, "Solution", [this] { emit solutionRequested(); });
    solution->setToolTip("Open the solution in a tab of its own");
    m_choice->setObjectName("lessonChoice");
    m_choice->setAccessibleName("Lesson");
    m_choice->setMaxVisibleItems(20);
    m_choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(m_choice, &QComboBox::activated, this, &LessonPane::lessonChosen);
    connect(m_verdict, &VerdictView::nextLessonChosen, this, turn(1));

    QHBoxLayout* top = makeRow({m_previous, m_choice, m_next});
    top->setStretch(1, 1);
    QVBoxLayout* column = makeColumn(this);
    column->addLayout(top);
    column->addWidget(m_text, 1);
    column->addWidget(m_verdict);
    column->addLayout(makeRow({m_test, nullptr, m_hint, solution}));
    setFocusProxy(m_text);
    setBusy(false);
}

void LessonPane::display(const Course& course, int index) {
    m_choice->clear();
    for (const Lesson& lesson : course.lessons)
        m_choice->addItem(qs(fmt::format("{}. {}", m_choice->count() + 1, lesson.title)));
    m_choice->setCurrentIndex(index);
    showAchievements(course);
    m_previous->setEnabled(index > 0);
    m_next->setEnabled(index + 1 < m_choice->count());
    const Lesson& lesson = course.lessons.at(index);
    m_text->display(lesson, LessonRecord(lesson).hintsShown());
    countHints(lesson);
    m_verdict->displayNote({});
}

void LessonPane::showAchievements(const Course& course) {
    for (int index = 0; index < m_choice->count(); ++index) {
        const Achievement achievement = LessonRecord(course.lessons.at(index)).achievement();
        const bool passed = achievement == Achievement::Pass;
        const bool partly = achievement == Achievement::PartialPass;
        m_choice->setItemIcon(index, passed   ? icon("tick", &Theme::success)
                                     : partly ? icon("tick", &Theme::warning)
                                              : icon("circle", &Theme::faint));
        m_choice->setItemData(index,
                              passed   ? "Passed"
                              : partly ? "Passed, but without Check"
                                       : "Not passed yet",
                              Qt::ToolTipRole);
    }
}

void LessonPane::showHints(const Lesson& lesson) {
    m_text->displayHints(lesson, LessonRecord(lesson).hintsShown());
    countHints(lesson);
}

void LessonPane::countHints(const Lesson& lesson) {
    const auto left = std::ssize(lesson.hints) - LessonRecord(lesson).hintsShown();
    m_hint->setText(left > 0 ? QString("Hint (%1)").arg(left) : "Hint");
    m_hint->setEnabled(left > 0);
}

void LessonPane::setBusy(bool isBusy) {
    m_isBusy = isBusy;
    m_test->setText(isBusy ? "Stop the test" : "Test my answer");
    m_test->setAccessibleName(m_test->text());
    m_test->setToolTip(isBusy ? "" : "Try several sizes and seeds, and look for bugs (F4)");
}

void LessonPane::showEvent(QShowEvent* event) {
    if (!event->spontaneous())
        emit shown();
}

} // namespace kp
