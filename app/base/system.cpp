#include "base/system.h"

#include "base/failure.h"

#include <array>
#include <thread>

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

namespace kp {

std::string machineName() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

std::size_t usableCores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<std::size_t>(CPU_COUNT(&cores))
                                                           : std::max(1U, std::thread::hardware_concurrency());
}

bool isMainThread() {
    return gettid() == getpid();
}

bool errorsGoToTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

void becomeProgram(const Path& program, char** arguments) {
    std::string name = program;
    arguments[0] = name.data();
    execv(name.c_str(), arguments);
    arguments[0] = nullptr;
    fail(Status::Unsupported, "Cannot start {}: {}.", name, lastSystemError());
}

void* functionInModule(const Path& module, const char* name) {
    void* const library = dlopen(module.c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* const function = library ? dlsym(library, name) : nullptr;
    if (!function)
        fail(Status::Unsupported, "A part of Kernelpad is missing on {}: {}.", machineName(), dlerror());
    return function;
}

void reserveStandardStreams() {
    // open() takes the lowest free number.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

Descriptor standardInput() {
    return Descriptor(STDIN_FILENO);
}

Descriptor standardOutput() {
    return Descriptor(STDOUT_FILENO);
}

void limitSilence(const Descriptor& socket, std::chrono::duration<double> longest) {
    const auto microseconds = std::chrono::duration_cast<std::chrono::microseconds>(longest).count();
    const timeval limit{microseconds / 1000000, microseconds % 1000000};
    setsockopt(socket.number(), SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
}

void hangUp(const Descriptor& socket) {
    shutdown(socket.number(), SHUT_RDWR);
}

void awaitHangUp(const Descriptor& descriptor, int milliseconds) {
    pollfd end{descriptor.number()};
    poll(&end, 1, milliseconds);
}

void endOnHangUp(const Descriptor& socket) {
    std::thread([number = socket.number()] {
        pollfd end{number};
        TEMP_FAILURE_RETRY(poll(&end, 1, -1));
        _exit(0);
    }).detach();
}

void preferHugePages(std::byte* memory, std::size_t size) {
    constexpr std::size_t hugePage = 2 << 20;
    const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(memory) % hugePage;
    if (size >= skipped + hugePage)
        madvise(memory + skipped, size - skipped, MADV_HUGEPAGE);
}

} // namespace kp
