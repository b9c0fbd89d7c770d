#include "document/files/disk_file.h"

#include "base/failure.h"
#include "base/text.h"

namespace kp {

DiskFile::DiskFile(const Path& path) {
    try {
        bytes = readText(path);
        version = digest(*bytes);
    } catch (const Failure& failure) {
        if (std::error_code ignored; status(path, ignored).type() == std::filesystem::file_type::not_found)
            return;
        problem = failure.message.text;
        version = digest(problem);
    }
}

} // namespace kp
