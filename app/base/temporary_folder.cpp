#include "base/temporary_folder.h"

#include "base/failure.h"
#include "base/process.h"
#include "base/system.h"

#include <cstring>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

// A folder is locked for as long as it is in use. The system lets go of a lock however its process ends.

namespace kp {
namespace {

constexpr std::string_view randomPart = "XXXXXX";

/// Nobody gives such a name to a folder of their own. It holds the machine's, as locks may not reach other machines.
std::string namePrefix() {
    return fmt::format("kernelpad-scratch.{}.", machineName());
}

Descriptor openFolder(const Path& path) {
    return Descriptor(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

std::vector<Path> temporaryPlaces() {
    std::vector<Path> places{"/tmp", "/var/tmp", "/dev/shm"};
    if (const std::string chosen = environment("TMPDIR"); !chosen.empty())
        places.insert(places.begin(), chosen);
    return places;
}

Path usablePlace() {
    const std::vector<Path> places = temporaryPlaces();
    const auto usable = std::ranges::find_if(places, [](const Path& place) { return !whyUnwritable(place); });
    if (usable == places.end())
        fail(Status::Unsupported,
             "The temporary folder {} cannot be written to: {}. Make room there, or set TMPDIR to another folder.",
             places.front().string(), whyUnwritable(places.front()).value_or("it could not a moment ago"));
    return resolvedPath(*usable);
}

void removeAbandonedIn(const Path& place) {
    const std::string prefix = namePrefix();
    std::error_code error;
    for (std::filesystem::directory_iterator entry(place, error), end; entry != end; entry.increment(error)) {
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

} // namespace

std::optional<std::string> whyUnwritable(const Path& folder) {
    constexpr std::uint64_t leastRoom = 8 << 20; // For one build.
    struct statvfs disk {};
    if (statvfs(folder.c_str(), &disk) == 0 && disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < leastRoom)
        return std::strerror(ENOSPC);
    // Only writing shows a quota.
    std::string name = folder / std::string(".kernelpad-").append(randomPart);
    const Descriptor file(mkostemp(name.data(), O_CLOEXEC));
    if (file.number() < 0 || unlink(name.c_str()) != 0 || !file.writeAll("?"))
        return std::string(lastSystemError());
    return std::nullopt;
}

void removeAbandonedFolders() {
    for (const Path& place : temporaryPlaces()) {
        const bool isLastInUse = !whyUnwritable(place);
        removeAbandonedIn(place);
        if (isLastInUse)
            return;
    }
}

TemporaryFolder::TemporaryFolder() {
    const Path place = usablePlace();
    do { // Until it is locked, another process may take it for abandoned.
        std::string pattern = place / namePrefix().append(randomPart);
        if (!mkdtemp(pattern.data()))
            fail(Status::Unsupported, "Cannot make a temporary folder in {}: {}.", place.string(), lastSystemError());
        m_path = pattern;
        m_lock = openFolder(m_path);
        TEMP_FAILURE_RETRY(flock(m_lock.number(), LOCK_SH));
    } while (!exists(m_path));
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

} // namespace kp
