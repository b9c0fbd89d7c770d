#pragma once

#include "setup/lesson.h"

#include <QString>

namespace kp {

enum class Achievement { None, PartialPass, Pass };

/// What is remembered of a learner's work on one lesson. The answer is an ordinary source with a setup beside it.
class LessonRecord {
public:
    /// `lesson` must outlive this.
    explicit LessonRecord(const Lesson& lesson);

    Achievement achievement() const;
    /// Keeps the best so far.
    void achieve(Achievement achievement) const;
    int hintsShown() const;
    void showHint() const;

    Path answerPath() const;
    /// Writes the starting kernel and the learner's copy of the setup, where they are missing.
    void prepareAnswer() const;
    /// Forgets the achievement and the hints, and writes the learner's setup anew.
    void startOver() const;

private:
    QString keyOf(const char* name) const;
    void copySetup() const;

    const Lesson& m_lesson;
    std::string m_id;
};

} // namespace kp
