#pragma once

#include "base/worker.h"
#include "runner/checking/checker.h"
#include "runner/launching/executor.h"
#include "runner/launching/printf_relay.h"
#include "runner/launching/program_state.h"
#include "runner/watching/watcher.h"

#include <shared_mutex>

namespace kp {

/// Answers a runner's requests. Builds, runs, reads, searches and pictures have a thread each, so that the table
/// scrolls while a program builds or a buffer is matched. Requests of one kind are answered in order.
class Server {
public:
    explicit Server(Channel& channel) : m_channel(channel), m_printf(channel) {}

    /// Returns when the input closes, whatever the threads are doing.
    void serve();

private:
    void open(const OpenDevice& request, std::uint32_t number);
    BuildResult build(const ProgramSource& source);
    std::shared_ptr<const Program> builtProgram(const std::string& key);
    std::shared_ptr<const Program> programFor(const Run& request);
    RunResult run(const Run& request);
    Timing measure(const Measure& request);
    RunResult execute(const Program& program, const Run& request);
    void prepareCheck(const PrepareCheck& request);
    template <class Lock, class Work>
    void answerOn(Worker& worker, std::uint32_t number, Work work);

    Channel& m_channel;
    PrintfRelay m_printf;
    std::optional<Device> m_device;
    std::optional<Compiler> m_compiler;
    std::optional<Workspace> m_workspace;
    std::optional<Executor> m_executor;
    std::optional<Checker> m_checker;
    ProgramState m_programState;
    Recording m_recording;
    std::optional<Failure> m_unopened = Failure(Status::Unsupported, "No device is open.");
    std::shared_mutex m_workspaceMutex;
    std::stop_source m_summaries;     ///< Whatever would change the buffers ends those under way, and does not wait.
    std::atomic<int> m_dataTasks = 0; ///< Under way beside the builds; the memory that they take is not the compiler's.
    Worker m_builds;
    Worker m_runs;
    Worker m_reads;
    Worker m_searches;
    Worker m_pictures;
};

} // namespace kp
