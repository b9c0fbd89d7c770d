#include "setup/protected_files.h"

#include "setup/lesson.h"

namespace kp {

ProtectedFiles::ProtectedFiles(const Project& project, const ProgramSource& source) {
    add(project.sourcePath, "the source");
    add(project.setupPath, "the setup");
    for (const SourceText& header : source.headers)
        add(header.path, "a header of the source");
    for (const Buffer& buffer : project.setup.buffers)
        if (buffer.init.kind == Data::Kind::File)
            add(project.resolve(buffer.init.text), "the input of " + buffer.name);
    for (const Expected& expected : project.setup.expect)
        if (expected.data.kind == Data::Kind::File)
            add(project.resolve(expected.data.text), "the expected values of " + expected.name);
    if (const Path folder = project.setupPath.parent_path(); isLessonFolder(folder))
        addLesson(folder);
}

void ProtectedFiles::add(const Path& path, std::string role) {
    if (!path.empty())
        m_entries.push_back({path, std::move(role)});
}

void ProtectedFiles::addLesson(const Path& folder) {
    for (const Path& file : lessonFilesIn(folder))
        add(file, "a part of the lesson");
}

void ProtectedFiles::claimForSaving(const Path& target) {
    if (!target.has_filename())
        refuse("{} does not name a file.", inQuotes(target.string()));
    for (const Entry& entry : m_entries)
        if (isSameFile(entry.path, target))
            refuse("Saving to {} would replace {}. Choose another name.", target.string(), entry.role);
    const OutputFile neverCommitted(target);
    add(target, "another result of this job");
}

} // namespace kp
