#pragma once

#include "setup/lesson.h"

namespace kp {

/// Lessons in the order of their folders' names.
struct Course {
    Path folder; ///< Empty for the one that comes with Kernelpad.
    std::vector<Lesson> lessons;
    Messages problems; ///< One for each lesson that could not be read.
};

Course builtInCourse();
/// From one lesson's folder, or a folder of such. Refuses one with no lesson that can be read.
Course loadCourse(const Path& folder);

} // namespace kp
