#include "runner/server.h"

#include <fstream>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace {

/// Shows the ICD loader this one driver. Every loader understands a folder of .icd files.
void useOnlyDriver(const char* library, const kp::Path& folder) {
    std::ofstream(folder / "driver.icd") << library << '\n';
    setenv("OCL_ICD_VENDORS", (folder / "").c_str(), 1);
    unsetenv("OCL_ICD_FILENAMES");
}

} // namespace

/// kernelpad-runner [DRIVER LIBRARY]: serves one device over standard input and output.
int main(int argc, char** argv) {
    using namespace kp;
    try {
        // Kernels crash often, and a core dump of a driver takes seconds.
        const rlimit noCore{0, 0};
        setrlimit(RLIMIT_CORE, &noCore);

        const Descriptor input(STDIN_FILENO);
        const Descriptor output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
        Channel channel(input, output);
        // Never destroyed: its threads may be inside a driver, or an endless kernel, when the input closes.
        static auto* server = new Server(channel);

        const TemporaryFolder folder;
        if (argc > 1)
            useOnlyDriver(argv[1], folder.path());
        // Some drivers search the working folder for headers, and this one holds only what a build is given.
        current_path(folder.path());
        channel.greet(folder.path());
        server->serve();
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}{}\n", lastWordsMark, error.what());
        _exit(1);
    }
    _exit(0);
}
