#include "base/process.h"

#include "base/failure.h"
#include "base/lists.h"
#include "base/temporary_folder.h"

#include <csignal>
#include <cstring>
#include <fstream>
#include <limits>
#include <thread>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace kp {
namespace {

constexpr int lifelineNumber = 3;

/// Becomes its arguments, beside a subshell that waits for the lifeline to close and then ends the whole group.
constexpr const char* guardScript = R"((trap '' HUP TERM TTIN TTOU; read -r nothing <&3
sleep 0.2; kill -TERM 0; kill -CONT 0; sleep 2; kill -KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&-)";

} // namespace

bool Ending::wasKilled() const {
    return signal == SIGKILL;
}

std::string Ending::text() const {
    return signal != 0 ? strsignal(signal) : fmt::format("exit status {}", exitStatus);
}

Process::Process(const Strings& command, Origin origin) {
    auto [ours, theirs] = Descriptor::socketPair();
    auto [errorsIn, errorsOut] = Descriptor::pipe();
    m_socket = std::move(ours);
    m_errors = std::move(errorsIn);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs.number(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, theirs.number(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errorsOut.number(), STDERR_FILENO);
    Strings words = command;
    Descriptor lifelineIn;
    if (origin == Origin::Foreign) {
        std::tie(lifelineIn, m_lifeline) = Descriptor::pipe();
        posix_spawn_file_actions_adddup2(&actions, lifelineIn.number(), lifelineNumber);
        words.insert(words.begin(), {"/bin/sh", "-c", guardScript, "sh"});
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    auto arguments = mapped(words, [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    arguments.push_back(nullptr);
    const int error = posix_spawnp(&m_id, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        fail(Status::Unsupported, "Cannot start {}: {}.", command[0], std::strerror(error));
}

Process::~Process() {
    kill();
    reap();
}

void Process::signalGroup(int number) {
    const std::lock_guard lock(m_mutex);
    if (m_id != 0)
        ::kill(-m_id, number);
}

void Process::kill() {
    signalGroup(SIGKILL);
}

void Process::askToEnd() {
    signalGroup(SIGTERM);
    signalGroup(SIGCONT);
}

bool Process::wantsTerminal() {
    const std::lock_guard lock(m_mutex);
    siginfo_t change{};
    return m_id != 0 && waitid(P_PID, static_cast<id_t>(m_id), &change, WSTOPPED | WNOHANG | WNOWAIT) == 0 &&
           change.si_pid != 0 && (change.si_status == SIGTTIN || change.si_status == SIGTTOU);
}

Ending Process::reap() {
    if (m_id == 0)
        return {};
    // Until it is reaped its number cannot be reused, so kill() cannot hit a stranger.
    siginfo_t ending{};
    for (int tries = 0; tries < 2000 && ending.si_pid == 0; ++tries) {
        if (tries > 0)
            std::this_thread::sleep_for(std::chrono::microseconds(100));
        waitid(P_PID, static_cast<id_t>(m_id), &ending, WEXITED | WNOHANG | WNOWAIT);
    }
    kill();
    std::unique_lock lock(m_mutex);
    const int id = std::exchange(m_id, 0);
    lock.unlock();
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(id, &status, 0));
    removeAbandonedFolders();
    return WIFSIGNALED(status) ? Ending{.signal = WTERMSIG(status)} : Ending{.exitStatus = WEXITSTATUS(status)};
}

Path programFolder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

Path cacheFolder() {
    const std::string chosen = environment("XDG_CACHE_HOME");
    return (chosen.empty() ? Path(environment("HOME")) / ".cache" : Path(chosen)) / "kernelpad";
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

std::uint64_t availableMemory() {
    std::ifstream info("/proc/meminfo");
    for (std::string line; std::getline(info, line);)
        if (line.starts_with("MemAvailable:"))
            return parseCount(splitWords(line).at(1)).value_or(0) * 1024;
    return std::numeric_limits<std::uint64_t>::max();
}

} // namespace kp
