#include "support/sandbox.h"

using namespace kp;

class InstallTest : public QObject {
    Q_OBJECT

private slots:
    void anInstallationWorksWhereverItIsMoved() {
        const Sandbox sandbox;
        const Answer installed = sandbox.execute("cmake", {"--install", KERNELPAD_BUILD_DIR, "--prefix", "first"});
        QVERIFY2(installed.exitCode == 0, installed.errors.c_str());
        rename(sandbox.path("first"), sandbox.path("second"));
        for (const char* file : {"share/applications/kernelpad.desktop", "share/mime/packages/kernelpad.xml",
                                 "share/icons/hicolor/scalable/apps/kernelpad.svg", "share/man/man1/kernelpad.1.gz",
                                 "share/doc/kernelpad/manual/index.md", "lib/kernelpad/bin/kernelpad-window"})
            QVERIFY2(isFile(sandbox.path("second") / file), file);

        const std::string program = sandbox.path("second/bin/kernelpad");
        const std::string example = "second/share/kernelpad/kernels/basics/hello.cl";
        VERIFY_CONTAINS(sandbox.execute(program, {"run", example, "--host", "'" + program + "-runner'"}).output,
                        "Hello World!");
        const Answer checked = sandbox.execute(program, {"check", example});
        QVERIFY2(checked.exitCode == 0, checked.errors.c_str());

        // Nothing is taken from the build folder in its place.
        remove(sandbox.path("second/lib/kernelpad/bin/kernelpad-instrumenter"));
        VERIFY_CONTAINS(sandbox.execute(program, {"check", example}).errors, "kernelpad-instrumenter");
    }

    void theRunnerInstallsAlone() {
        const Sandbox sandbox;
        sandbox.execute("cmake", {"--install", KERNELPAD_BUILD_DIR, "--prefix", "server", "--component", "runner"});
        QVERIFY(!exists(sandbox.path("server/bin/kernelpad")));
        const Answer answer = sandbox.execute(
            QCoreApplication::applicationDirPath().toStdString() + "/kernelpad",
            {"run", KERNELPAD_SOURCE_DIR "/kernels/basics/hello.cl", "--host", "server/bin/kernelpad-runner"});
        VERIFY_CONTAINS(answer.output, "Hello World!");
    }
};

SUITE(InstallTest)
#include "install_test.moc"
