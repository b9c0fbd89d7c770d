#include "ui/lessons/lesson_record.h"

#include "document/editing/setup_document.h"
#include "document/qt_text.h"

#include <QSettings>

namespace kp {

// Two teachers may give their lessons one name.
LessonRecord::LessonRecord(const Lesson& lesson)
    : m_lesson(lesson), m_id(digest(lesson.folder.string()).substr(0, 12)) {}

QString LessonRecord::keyOf(const char* name) const {
    return qs("lessons/" + m_id + "/" + name);
}

Achievement LessonRecord::achievement() const {
    return static_cast<Achievement>(QSettings().value(keyOf("achievement")).toInt());
}

void LessonRecord::achieve(Achievement achievement) const {
    QSettings().setValue(keyOf("achievement"), static_cast<int>(std::max(achievement, this->achievement())));
}

int LessonRecord::hintsShown() const {
    return std::clamp(QSettings().value(keyOf("hints")).toInt(), 0, static_cast<int>(m_lesson.hints.size()));
}

void LessonRecord::showHint() const {
    QSettings().setValue(keyOf("hints"), hintsShown() + 1);
}

Path LessonRecord::answerPath() const {
    const Path settings = QSettings().fileName().toStdString();
    return resolvedPath(settings.parent_path() / "answers" / m_id / (m_lesson.folder.filename().string() + ".cl"));
}

void LessonRecord::prepareAnswer() const {
    const Path answer = answerPath();
    if (std::error_code error; create_directories(answer.parent_path(), error), error)
        refuse("Cannot make the folder {} for your answer: {}.", answer.parent_path().string(), error.message());
    if (!isFile(answer))
        writeFile(answer, m_lesson.start);
    if (!isFile(setupPathFor(answer)))
        copySetup();
}

void LessonRecord::startOver() const {
    QSettings().remove(qs("lessons/" + m_id));
    copySetup();
}

void LessonRecord::copySetup() const {
    SetupDocument copy(m_lesson.task.project.setupPath, m_lesson.setupText);
    if (isLessonFolder(m_lesson.folder)) // It is on disk, and may have headers.
        copy.edit({}, [](Setup& setup) { setup.include.insert(setup.include.begin(), "."); });
    copy.saveAs(setupPathFor(answerPath()), answerPath());
}

} // namespace kp
