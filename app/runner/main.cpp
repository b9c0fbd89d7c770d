#include "runner/server.h"

#include "base/system.h"

#include <thread>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

/// kernelpad-runner [DRIVER LIBRARY]: serves one device over standard input and output.
int main(int argc, char** argv) {
    using namespace kp;
    try {
        // Kernels crash often, and a core dump of a driver takes seconds.
        const rlimit noCore{0, 0};
        setrlimit(RLIMIT_CORE, &noCore);

        const Descriptor input = standardInput();
        const Descriptor output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
        Channel channel(input, output);
        // Never destroyed: its threads may be inside a driver, or an endless kernel, when the input closes.
        static auto* server = new Server(channel);

        const TemporaryFolder folder;
        // Some drivers search the working folder for headers, and this one holds only what a build is given.
        current_path(folder.path());
        if (argc > 1)
            useOnlyDriver(argv[1]);
        channel.greet(folder.path());
        if (argc == 1) {
            // Started by another machine's command, which must tell a long kernel from a dead link.
            std::thread([&channel] {
                while (channel.send({Frame::Kind::Printed}))
                    std::this_thread::sleep_for(std::chrono::seconds(1));
            }).detach();
        }
        server->serve();
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}{}\n", lastWordsMark, error.what());
        _exit(1);
    }
    _exit(0);
}
