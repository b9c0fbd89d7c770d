#pragma once

#include "setup/project.h"

namespace kp {

/// The files that a job is made from, which saving its results must never replace.
class ProtectedFiles {
public:
    /// The source, its headers, the setup, its data files, and the lesson in whose folder it lies.
    ProtectedFiles(const Project& project, const ProgramSource& source);

    /// `role` is what the file is to the user, such as "the baseline".
    void add(const Path& path, std::string role);
    void addLesson(const Path& folder);

    /// Refuses a target that is one of the files under any name, or cannot be written. Then it is protected too.
    void claimForSaving(const Path& target);

private:
    struct Entry {
        Path path;
        std::string role;
    };

    std::vector<Entry> m_entries;
};

} // namespace kp
