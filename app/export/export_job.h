#pragma once

#include "export/host_dialect.h"
#include "jobs/run/run_job.h"

namespace kp {

struct ExportedFile {
    Path path; ///< Within the export's folder.
    std::string text;
    SharedElements data; ///< In place of text; the job's runner supplies it.
    Path original;       ///< The source or header that it is a copy of.
};

/// A host program that stands alone, not yet written.
struct ExportedProgram {
    std::vector<ExportedFile> files; ///< The program comes first.
    std::vector<Path> inputs;        ///< The user's data files.
    Messages notes;
};

/// From a job that has been prepared with Options::withUsage, so that it is known which buffers hold results.
ExportedProgram exportProgram(const RunJob& job, const HostDialect& dialect, const std::stop_token& stop = {});

/// The names of the files in `folder` that saving would replace. It refuses to have the user's own among them.
Strings filesInTheWay(const ExportedProgram& program, const Path& folder);
/// Makes the folder if need be. No file is replaced until all have been written.
void saveExport(const ExportedProgram& program, const Path& folder, const std::stop_token& stop = {});

} // namespace kp
