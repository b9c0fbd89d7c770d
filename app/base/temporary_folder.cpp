#include "base/temporary_folder.h"

#include "base/failure.h"
#include "base/files.h"
#include "base/system.h"

#include <map>
#include <mutex>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// A folder is locked for as long as it is in use. The system lets go of a lock however its process ends.

namespace kp {
namespace {

constexpr std::string_view randomPart = "XXXXXX";

/// Nobody gives such a name to a folder of their own. It holds the machine's, as locks may not reach other machines.
std::string namePrefix() {
    return fmt::format("{}scratch.{}.", TemporaryFolder::prefix, machineName());
}

Descriptor openFolder(const Path& path) {
    return Descriptor(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

struct HeldLocks {
    std::mutex mutex;
    std::map<Path, Descriptor> byFolder;
};

HeldLocks& heldLocks() {
    static auto* locks = new HeldLocks; // Never destroyed, as a folder may outlive main().
    return *locks;
}

} // namespace

void removeAbandonedFolders() {
    const std::string prefix = namePrefix();
    std::error_code error;
    for (std::filesystem::directory_iterator entry(std::filesystem::temp_directory_path(error), error), end;
         entry != end; entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (!name.starts_with(prefix) || name.size() != prefix.size() + randomPart.size())
            continue;
        const Descriptor folder = openFolder(entry->path());
        struct stat status {};
        if (fstat(folder.number(), &status) == 0 && status.st_uid == geteuid() &&
            flock(folder.number(), LOCK_EX | LOCK_NB) == 0)
            remove_all(entry->path(), error);
    }
}

TemporaryFolder::TemporaryFolder() {
    removeAbandonedFolders();
    Descriptor folder;
    do { // Until it is locked, another process may take it for abandoned.
        std::string pattern = resolvedPath(std::filesystem::temp_directory_path()) / namePrefix().append(randomPart);
        if (!mkdtemp(pattern.data()))
            fail(Status::Unsupported, "Cannot make the temporary folder {}: {}.", pattern, lastSystemError());
        m_path = pattern;
        folder = openFolder(m_path);
        TEMP_FAILURE_RETRY(flock(folder.number(), LOCK_SH));
    } while (!exists(m_path));
    const std::lock_guard lock(heldLocks().mutex);
    heldLocks().byFolder[m_path] = std::move(folder);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
    const std::lock_guard lock(heldLocks().mutex);
    heldLocks().byFolder.erase(m_path);
}

} // namespace kp
