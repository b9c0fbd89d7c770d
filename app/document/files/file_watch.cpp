#include "document/files/file_watch.h"

#include "base/failure.h"
#include "base/lists.h"

namespace kp {
namespace {

constexpr int pauseMilliseconds = 250;

std::string stampOf(const Path& path) {
    try {
        return isFile(path) ? InputFile(path).stamp() : "";
    } catch (const Failure& failure) {
        return failure.message.text;
    }
}

} // namespace

FileWatch::FileWatch() {
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &FileWatch::look);
}

void FileWatch::setPaths(const std::set<Path>& paths) {
    std::erase_if(m_files, [&](const auto& file) { return !paths.contains(file.first); });
    for (const Path& path : paths)
        if (!m_files.contains(path))
            m_files[path].reported = stampOf(path);
    if (!m_timer.isActive())
        m_timer.start(pauseMilliseconds);
}

void FileWatch::look() {
    if (m_files.empty())
        return;
    m_looks.follow(
        [this, paths = mapped(m_files, [](const auto& file) { return file.first; })](const Job&) -> Delivery {
            std::map<Path, std::string> seen;
            for (const Path& path : paths)
                seen[path] = stampOf(path);
            return [this, seen] { compare(seen); };
        });
}

void FileWatch::compare(const std::map<Path, std::string>& seen) {
    m_timer.start(pauseMilliseconds);
    std::set<Path> paths;
    for (auto& [path, stamps] : m_files) {
        const auto now = seen.find(path);
        if (now != seen.end() && std::exchange(stamps.lastSeen, now->second) == now->second &&
            std::exchange(stamps.reported, now->second) != now->second)
            paths.insert(path);
    }
    if (!paths.empty())
        emit changed(paths);
}

} // namespace kp
