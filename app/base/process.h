#pragma once

#include "base/files.h"
#include "base/text.h"

#include <mutex>

namespace kp {

/// How a process ended.
struct Ending {
    int signal = 0; ///< 0 if it ended by itself.
    int exitStatus = 0;

    /// From outside: by us, by another program, or by the system for want of memory.
    bool wasKilled() const;
    /// "Segmentation fault", "exit status 1".
    std::string text() const;
};

/// A child in a process group of its own, whose standard input and output are one socket. Destroying it kills it.
class Process {
public:
    /// Our own programs end when their input closes. Others may not, so a shell beside them ends them when this process
    /// has gone, however it went.
    enum class Origin { Ours, Foreign };

    explicit Process(const Strings& command, Origin origin = Origin::Ours);
    Process(const Process&) = delete;
    ~Process();

    const Descriptor& socket() const { return m_socket; }
    const Descriptor& errors() const { return m_errors; }

    /// Kills the child and all that it started. Any thread may call it.
    void kill();
    /// Lets them tidy up first, as srun must.
    void askToEnd();
    /// Whether the system has stopped the child for reading from our terminal, as it does to ask for a password.
    bool wantsTerminal();
    /// Gives the child a moment to end, and kills what is left.
    Ending reap();

private:
    void signalGroup(int number);

    Descriptor m_socket;
    Descriptor m_errors;
    Descriptor m_lifeline;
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
