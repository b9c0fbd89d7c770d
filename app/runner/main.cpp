#include "runner/server.h"

#include "base/system.h"
#include "base/temporary_folder.h"
#include "protocol/wire/giving_up.h"
#include "runner/surroundings.h"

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
        enlargeThreadStacks();

        const Descriptor input = standardInput();
        const Descriptor output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
        Channel channel(input, output);
        // Never destroyed: its threads may be inside a driver, or an endless kernel, when the input closes.
        static auto* server = new Server(channel);

        const TemporaryFolder folder;
        settleIn(folder.path());
        if (argc > 1)
            useOnlyDriver(argv[1]);
        channel.greet();
        if (argc == 1) {
            // Started by another machine's command, which must tell a long kernel from a dead link.
            std::thread([&channel] {
                while (channel.send({Frame::Kind::Printed}))
                    std::this_thread::sleep_for(std::chrono::seconds(1));
            }).detach();
            removeAbandonedFolders(); // Here no Kernelpad reaps the runners that crash.
        }
        server->serve();
    } catch (const std::exception& error) {
        giveUp(GivingUp::CannotServe, error.what());
    }
    _exit(0);
}
