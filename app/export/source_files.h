#pragma once

#include "export/export_job.h"

namespace kp {

struct SourceFiles {
    std::vector<ExportedFile> files; ///< The source, then its headers.
    Strings options;                 ///< For the driver, with the -I options that find those headers.
};

/// Finds places in one folder for the source and its headers, so that their text can stay as it is. The include folders
/// get plain names, since no way of quoting a space in -I suits all drivers.
SourceFiles placeSourceFiles(const ProgramSource& source);

} // namespace kp
