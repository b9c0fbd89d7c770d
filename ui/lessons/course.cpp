#include "ui/lessons/course.h"

#include "document/qt_text.h"
#include "document/resource_text.h"

#include <QCollator>
#include <QDir>

namespace kp {
namespace {

std::vector<Path> foldersIn(const Path& folder) {
    QStringList names = QDir(qs(folder.string())).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    QCollator order{QLocale(QLocale::English)};
    order.setNumericMode(true); // 2 before 10.
    std::sort(names.begin(), names.end(), order);
    std::vector<Path> folders;
    for (const QString& name : names)
        folders.push_back(folder / name.toStdString());
    return folders;
}

std::string readResource(const Path& path) {
    return resourceText(':' + qs(path.string()));
}

} // namespace

Course builtInCourse() {
    Course course;
    for (const Path& folder : foldersIn(":/kernels/lessons"))
        course.lessons.push_back(loadLesson(folder.string().substr(1), readResource));
    return course;
}

Course loadCourse(const Path& folder) {
    Course course{resolvedPath(folder)};
    for (const Path& each : isLessonFolder(course.folder) ? std::vector{course.folder} : foldersIn(course.folder)) {
        try {
            if (isLessonFolder(each))
                course.lessons.push_back(within(each.filename().string(), {}, [&] { return loadLesson(each); }));
        } catch (const Failure& failure) {
            course.problems.push_back(failure.message);
        }
    }
    if (course.lessons.empty() && course.problems.empty())
        refuse("There is no lesson.toml in {}, nor in the folders within it.", folder.string());
    if (course.lessons.empty())
        throw Failure(Status::Invalid, course.problems.front().text, course.problems.front().where);
    return course;
}

} // namespace kp
