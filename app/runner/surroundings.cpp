#include "runner/surroundings.h"

#include "base/process.h"
#include "base/temporary_folder.h"

#include <fstream>
#include <thread>

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

namespace kp {
namespace {

/// PoCL finds no device unless it can write there.
Path poclCacheFolder() {
    const std::string chosen = environment("POCL_CACHE_DIR");
    return chosen.empty() ? cacheFolder().parent_path() / "pocl" / "kcache" : Path(chosen);
}

Path nearestExisting(Path path) {
    std::error_code ignored;
    while (!exists(path, ignored) && path.has_relative_path())
        path = path.parent_path();
    return path;
}

/// How much memory all stacks together may claim.
std::uint64_t roomForStacks() {
    const auto installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    int overcommitting = 0;
    std::ifstream("/proc/sys/vm/overcommit_memory") >> overcommitting;
    constexpr int never = 2;
    std::uint64_t room = overcommitting == never ? installed / 32 : installed;
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
        if (rlimit limit{}; getrlimit(resource, &limit) == 0)
            room = std::min<std::uint64_t>(room, limit.rlim_cur / 8);
    return room;
}

} // namespace

void settleIn(const Path& folder) {
    // Some drivers search the working folder for headers, and this one holds only what a build is given.
    current_path(folder);
    if (const std::string usual = environment("TMPDIR");
        resolvedPath(usual.empty() ? "/tmp" : usual) != folder.parent_path())
        setenv("TMPDIR", folder.c_str(), 1);
    if (const Path cache = poclCacheFolder(); cache.is_absolute() && whyUnwritable(nearestExisting(cache)))
        setenv("POCL_CACHE_DIR", (folder / "pocl").c_str(), 1);
}

void enlargeThreadStacks() {
    constexpr std::uint64_t mebibyte = 1 << 20;
    constexpr std::uint64_t threadsOfOurOwn = 12;
    const std::uint64_t share = roomForStacks() / (std::thread::hardware_concurrency() + threadsOfOurOwn);
    const std::uint64_t wanted = std::min<std::uint64_t>(512, share / mebibyte) * mebibyte;
    pthread_attr_t attributes;
    if (pthread_getattr_default_np(&attributes) != 0)
        return;
    std::size_t usual = 0;
    pthread_attr_getstacksize(&attributes, &usual);
    if (wanted > usual) {
        pthread_attr_setstacksize(&attributes, wanted);
        // A frame that is still too large would step over the usual one page, into another thread's stack.
        pthread_attr_setguardsize(&attributes, wanted);
        pthread_setattr_default_np(&attributes);
    }
    pthread_attr_destroy(&attributes);
}

} // namespace kp
