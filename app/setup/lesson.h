#pragma once

#include "setup/project.h"
#include "setup/trial.h"

namespace kp {

/// What answers are judged by. None of it comes from the one who answers.
struct Task {
    Project project; ///< Its text is the solution; empty if none is needed.
    std::vector<Trial> trials{Trial()};
    Term maxGlobalLoads; ///< In one trial, if given; so is `maxGlobalStores`.
    Term maxGlobalStores;
};

struct Lesson {
    Path folder;
    std::string title;
    std::string text; ///< Markdown, as are the hints.
    Strings hints;
    std::string start;
    std::string setupText;
    Task task;
};

using TextReader = std::function<std::string(const Path&)>;

bool isLessonFolder(const Path& folder);
/// All that loadLesson() reads.
std::vector<Path> lessonFilesIn(const Path& folder);
Lesson loadLesson(const Path& folder, const TextReader& read = readText);
/// From a lesson's folder, or from a plain setup, which makes one trial.
Task loadTask(const Path& path);

/// Whether the right values of some buffer are known only by running the solution.
bool needsSolution(const Setup& setup);

} // namespace kp
