#pragma once

#include "base/descriptor.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace kp {

using Path = std::filesystem::path;
using Bytes = std::vector<std::byte>;

inline std::string_view asText(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::span<const std::byte> asBytes(std::string_view text) {
    return std::as_bytes(std::span(text));
}

/// A regular file, open for reading from any thread. Devices and pipes are refused, since reading them may never end.
class InputFile {
public:
    explicit InputFile(const Path& path);

    std::uint64_t size() const { return m_size; }
    /// Changes when the file does.
    const std::string& stamp() const { return m_stamp; }
    void read(std::uint64_t offset, std::span<std::byte> into) const;
    std::string read(std::uint64_t offset, std::uint64_t size) const;

private:
    Path m_path;
    Descriptor m_file;
    std::uint64_t m_size = 0;
    std::string m_stamp;
};

/// Replaces its target only on commit(), so a failure leaves the old file whole.
class OutputFile {
public:
    explicit OutputFile(const Path& path);
    OutputFile(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    /// In place of write(), for a library that writes only by name.
    const std::string& draftPath() const { return m_temporary; }
    void commit();

private:
    [[noreturn]] void refuseWriting() const;

    Path m_target;
    std::string m_temporary;
    Descriptor m_file;
};

/// Source, header or setup text, as its bytes. Refuses what is too large or is not 8-bit text.
std::string readText(const Path& path);
/// Refuses bytes that hold NULs, as UTF-16 and binary files do.
void requireText(std::string_view bytes, const Path& path);
void writeFile(const Path& path, std::string_view bytes);

/// Absolute, with links and dots resolved as far as the path exists: one spelling for one file.
Path resolvedPath(const Path& path);
bool isFile(const Path& path);
/// Through links of either kind too. Neither needs to exist.
bool isSameFile(const Path& a, const Path& b);

/// A new private folder, removed with its contents on destruction. It is in the first of TMPDIR, /tmp, /var/tmp and
/// /dev/shm that can be written to.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const Path& path() const { return m_path; }

private:
    Path m_path;
    Descriptor m_lock;
};

} // namespace kp
