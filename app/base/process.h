#pragma once

#include "base/files.h"
#include "base/text.h"

#include <mutex>

namespace kp {

/// A child in a process group of its own, whose standard input and output are one socket. Destroying it kills it.
class Process {
public:
    explicit Process(const Strings& command);
    Process(const Process&) = delete;
    ~Process();

    const Descriptor& socket() const { return m_socket; }
    const Descriptor& errors() const { return m_errors; }

    /// Kills the child and all that it started. Any thread may call it.
    void kill();
    /// Gives the child a moment to end, kills what is left, and says how it ended, such as "Segmentation fault".
    std::string reap();

private:
    Descriptor m_socket;
    Descriptor m_errors;
    std::mutex m_mutex;
    int m_id = 0;
};

/// The folder that holds Kernelpad's programs.
Path programFolder();
/// For results that are costly to find again; it may not exist yet.
Path cacheFolder();
/// The value of an environment variable; empty if it is not set.
std::string environment(const char* name);
/// The memory that new allocations can get without swapping.
std::uint64_t availableMemory();

} // namespace kp
