#include "base/files.h"

#include "base/failure.h"
#include "base/text.h"

#include <cerrno>
#include <csignal>
#include <random>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace kp {

InputFile::InputFile(const Path& path) : m_path(path), m_file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    struct stat status {};
    if (m_file.number() < 0 || fstat(m_file.number(), &status) != 0)
        refuse("Cannot read {}: {}.", path.string(), lastSystemError());
    if (!S_ISREG(status.st_mode))
        refuse("Cannot read {}: it is not a regular file.", path.string());
    m_size = static_cast<std::uint64_t>(status.st_size);
    m_stamp = fmt::format("{} {} {}.{}", status.st_ino, m_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

void InputFile::read(std::uint64_t offset, std::span<std::byte> into) const {
    while (!into.empty()) {
        const ssize_t count =
            TEMP_FAILURE_RETRY(pread(m_file.number(), into.data(), into.size(), static_cast<off_t>(offset)));
        if (count <= 0)
            refuse("Cannot read {}: {}.", m_path.string(), count == 0 ? "it ends too soon" : lastSystemError());
        into = into.subspan(static_cast<std::size_t>(count));
        offset += static_cast<std::uint64_t>(count);
    }
}

std::string InputFile::read(std::uint64_t offset, std::uint64_t size) const {
    std::string bytes(size, '\0');
    read(offset, std::as_writable_bytes(std::span(bytes)));
    return bytes;
}

OutputFile::OutputFile(const Path& path) : m_target(resolvedPath(path)) {
    struct stat old {};
    const bool exists = stat(m_target.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        refuse("Cannot write {}: it is not a regular file.", path.string());
    if (exists && access(m_target.c_str(), W_OK) != 0)
        refuseWriting();

    // Passing the limit of `ulimit -f` is then an error like a full disk, and not the end of the program.
    std::signal(SIGXFSZ, SIG_IGN);
    m_temporary = m_target.parent_path() / fmt::format(".kernelpad-{:08x}.tmp", std::random_device()());
    m_file = Descriptor(open(m_temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666));
    if (m_file.number() < 0)
        refuseWriting();
    if (!exists)
        return;
    // Any member of a group may keep a file in it, but only root may keep another's file theirs.
    [[maybe_unused]] const int ignored = fchown(m_file.number(), geteuid() == 0 ? old.st_uid : geteuid(), old.st_gid);
    fchmod(m_file.number(), old.st_mode);
}

OutputFile::~OutputFile() {
    if (!m_temporary.empty())
        unlink(m_temporary.c_str());
}

void OutputFile::write(std::string_view bytes) {
    if (!m_file.writeAll(bytes))
        refuseWriting();
}

void OutputFile::commit() {
    if (fdatasync(m_file.number()) != 0 || rename(m_temporary.c_str(), m_target.c_str()) != 0)
        refuseWriting();
    m_temporary.clear();
}

void OutputFile::refuseWriting() const {
    const std::string reason(lastSystemError());
    refuse("Cannot write {}: {}.{}", m_target.string(), reason, isFile(m_target) ? " The file is as it was." : "");
}

std::string readText(const Path& path) {
    constexpr std::uint64_t limit = 64 << 20;
    const InputFile file(path);
    if (file.size() > limit)
        refuse("{} is {}; sources and setups may be {} at most.", path.string(), humanBytes(file.size()),
               humanBytes(limit));
    std::string text = file.read(0, file.size());
    requireText(text, path);
    return text;
}

void requireText(std::string_view bytes, const Path& path) {
    if (bytes.find('\0') != std::string_view::npos)
        refuse("{} holds zero bytes, as UTF-16 and binary files do. Save it as UTF-8 text.", path.filename().string());
}

void writeFile(const Path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

Path resolvedPath(const Path& path) {
    std::error_code error;
    const Path absolute = std::filesystem::absolute(path, error);
    const Path resolved = std::filesystem::weakly_canonical(absolute, error);
    return error ? absolute.lexically_normal() : resolved;
}

bool isSameFile(const Path& a, const Path& b) {
    std::error_code error;
    return std::filesystem::equivalent(a, b, error) || resolvedPath(a) == resolvedPath(b);
}

bool isFile(const Path& path) {
    std::error_code error;
    return std::filesystem::is_regular_file(path, error);
}

} // namespace kp
