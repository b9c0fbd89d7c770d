#pragma once

#include "base/files.h"
#include "protocol/building.h"

namespace kp {

/// The binaries of programs that are run again and again, on disk. Any number of processes may share a folder.
/// Nothing here fails: what cannot be read or written is not cached.
class ProgramCache {
public:
    struct Entry {
        BuildResult result;
        std::string binary;
    };

    static constexpr std::size_t mostFiles = 256;
    static constexpr std::uint64_t mostBytes = 64 << 20;

    /// `driver` is all else that a binary depends on, besides its source.
    ProgramCache(Path folder, std::string driver) : m_folder(std::move(folder)), m_driver(std::move(driver)) {}

    /// False if the compiler might read anything that `source` does not hold, such as the clock or another file.
    static bool isSelfContained(const ProgramSource& source);

    /// By the program's key. Nothing if the file is missing or damaged.
    std::optional<Entry> find(const std::string& key) const;
    /// Notes that the program has run. Making a binary takes time, and most texts never come again, so it is made only
    /// the second time; and only once, even if the process is killed for taking too long over it.
    void offer(const BuildResult& result, const std::function<std::string()>& makeBinary) const;

private:
    Path pathOf(const std::string& key) const { return m_folder / digest(m_driver + key); }
    std::optional<Entry> read(const std::string& key) const;
    void write(const Entry& entry) const;
    void dropOldest() const;

    Path m_folder;
    std::string m_driver;
};

} // namespace kp
