#include "base/descriptor.h"
#include "support/sandbox.h"

#include <netinet/in.h>

using namespace kp;

namespace {

/// On a free port of the loopback interface.
struct Listener {
    Listener() {
        socklen_t size = sizeof address;
        auto* general = reinterpret_cast<sockaddr*>(&address);
        isListening = bind(socket.number(), general, size) == 0 && listen(socket.number(), 8) == 0 &&
                      getsockname(socket.number(), general, &size) == 0;
    }

    Descriptor socket{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    bool isListening = false;
};

/// Each element says whether one thing was denied: writing a file, reading one, connecting, and taking 6 GiB.
std::string intruder(const Sandbox& sandbox, const Listener& listener) {
    return fmt::format(R"(long call(long number, long a, long b, long c, long d) {{
    long result;
    __asm__ volatile("mov %5, %%r10; mov $-1, %%r8; mov $0, %%r9; syscall" : "=a"(result)
                     : "a"(number), "D"(a), "S"(b), "d"(c), "r"(d) : "rcx", "r8", "r9", "r10", "r11", "memory");
    return result;
}}
constant char made[] = "{}", secret[] = "{}";
constant ushort address[8] = {{2, {}, 127, 256}};
kernel void k(global int* denied) {{
    denied[0] = call(2, (long)made, 65, 420, 0) < 0;
    denied[1] = call(2, (long)secret, 0, 0, 0) < 0;
    denied[2] = call(42, call(41, 2, 1, 0, 0), (long)address, 16, 0) < 0;
    denied[3] = call(9, 0, 6L << 30, 3, 0x4022) < 0;
}})",
                       sandbox.path("made").string(), sandbox.write("secret", "?").string(), listener.address.sin_port);
}

} // namespace

class ConfinementTest : public QObject {
    Q_OBJECT

private slots:
    void anAnswerReachesNeitherFilesNorTheNetwork() {
#ifndef __x86_64__
        QSKIP("The system calls are those of x86-64.");
#endif
        const Sandbox sandbox;
        const Listener listener;
        QVERIFY(listener.isListening);
        const std::string source = intruder(sandbox, listener);
        const std::string setup =
            "buffers.denied.shape = 4\nsteps = [{ kernel = 'k', global = 1 }]\nexpect.denied.fill = 1";
        sandbox.write("task.run.toml", setup);
        sandbox.write("task.cl", "kernel void k(global int* denied) { vstore4((int4)1, 0, denied); }");
        sandbox.write("class/intruder.cl", source);
        const Answer marked = sandbox.kernelpad("mark task.run.toml class --device cpu");
        VERIFY_STATUS(marked, "ok");
        COMPARE_TEXT(marked.at("/partial"), "true");
        QVERIFY(!exists(sandbox.path("made")) && !listener.socket.waitReadable(0));

        // Unconfined, the same kernel gets through.
        COMPARE_TEXT(sandbox.run(source, setup, "--device cpu").values("denied"), "[0,0,0,0]");
        QVERIFY(exists(sandbox.path("made")) && listener.socket.waitReadable(0));
    }

    void withoutBubblewrapNothingIsMarked() {
        const Sandbox sandbox;
        copy(Path(KERNELPAD_SOURCE_DIR "/kernels/lessons/02-bounds-guard"), sandbox.path("lesson"));
        sandbox.write("class/right.cl", sandbox.read("lesson/solution.cl"));
        create_directory(sandbox.path("bin"));
        for (const std::string tool : {"env", "dirname", "realpath"})
            create_symlink("/usr/bin/" + tool, sandbox.path("bin/" + tool));
        const Answer answer = sandbox.kernelpad("mark lesson class", {"PATH=" + sandbox.path("bin").string()});
        VERIFY_STATUS(answer, "unsupported");
        VERIFY_CONTAINS(answer.said(), "Install the package bubblewrap");
    }
};

SUITE(ConfinementTest)
#include "confinement_test.moc"
