#include "support/sandbox.h"

#include <QProcess>

#include <csignal>

#include <sched.h>
#include <sys/inotify.h>
#include <unistd.h>

using namespace kp;

namespace {

const std::string markedSetup = "buffers.in = { shape = 4, init.fill = 'i + 1' }\nbuffers.out.shape = 4\n"
                                "buffers.seen.shape = 4\nsteps = [{ kernel = 'k', global = 4 }]\n";

std::string answerDoing(std::string_view body) {
    return fmt::format("kernel void k(global float* in, global float* out, global int* seen) {{\n"
                       "int i = get_global_id(0); seen[i] = i; {} }}",
                       body);
}

std::string kernelpadPath() {
    return QCoreApplication::applicationDirPath().toStdString() + "/kernelpad";
}

} // namespace

class MarkReferenceTest : public QObject {
    Q_OBJECT

private slots:
    void everyBufferMustEndAsTheSolutionsDoes() {
        const Sandbox sandbox;
        sandbox.write("task.run.toml", markedSetup);
        sandbox.write("task.cl", answerDoing("global float* both[] = {in, out}; both[1][i] = 2 * both[0][i];"));
        sandbox.write("class/a.cl", answerDoing("out[i] = in[i] + in[i];"));
        sandbox.write("class/b.cl", answerDoing("out[i] = 3 * in[i];"));
        sandbox.write("class/c.cl", answerDoing("out[i] = in[i] *= 2;"));
        sandbox.write("class/d.cl", answerDoing("out[i] = 2.0001f * in[i];"));
        sandbox.write("class/e.cl", answerDoing("out[i] = 2.0002f * in[i];"));
        const Answer answer = sandbox.execute(kernelpadPath(), {"mark", "task.run.toml", "class"});
        VERIFY_CONTAINS(answer.output, "a.cl    pass ");
        VERIFY_CONTAINS(answer.output, "out[0] is 3, not 2");
        VERIFY_CONTAINS(answer.output, "in[0] is 2, not 1");
        VERIFY_CONTAINS(answer.output, "1 of 5 passed.");
        VERIFY_CONTAINS(answer.errors, "e.cl (likewise d.cl): The differences in out look like rounding");
        QCOMPARE(answer.errors.find("rounding"), answer.errors.rfind("rounding"));
    }

    void aSolutionThatProvesLittleIsPointedOut() {
        const Sandbox sandbox;
        sandbox.write("task.run.toml", markedSetup);
        sandbox.write("task.cl", answerDoing("out[i] = 0 * in[i];"));
        sandbox.write("a.cl", answerDoing(""));
        const Answer answer = sandbox.execute(kernelpadPath(), {"mark", "task.run.toml", "a.cl"});
        VERIFY_CONTAINS(answer.output, "pass (unverified)");
        VERIFY_CONTAINS(answer.errors, "out cannot be verified: its reference is nothing but zeros");

        sandbox.write("task.cl", replaced(sandbox.read("task.cl"), "seen[i] = i;", ""));
        VERIFY_CONTAINS(sandbox.kernelpad("mark task.run.toml a.cl").said(), "an empty kernel would pass");
    }

    void anInterruptKeepsTheFinishedVerdicts() {
        const Sandbox sandbox;
        sandbox.write("task.run.toml", markedSetup + "expect.out.fill = 'in(i)'");
        sandbox.write("class/a.cl", answerDoing("out[i] = in[i];"));
        const Path endless = sandbox.write("class/b.cl", answerDoing("while (*(volatile global float*)in > 0) {}"));
        sandbox.write("class/c.cl", sandbox.read("class/a.cl"));

        // On one core the answers are marked in order, so a.cl is finished once b.cl is opened.
        const Descriptor watch(inotify_init1(IN_CLOEXEC));
        QVERIFY(inotify_add_watch(watch.number(), endless.c_str(), IN_OPEN) >= 0);
        QProcess process;
        process.setWorkingDirectory(QString::fromStdString(sandbox.path()));
        process.start("taskset", {"-c", QString::number(sched_getcpu()), QString::fromStdString(kernelpadPath()),
                                  "mark", "task.run.toml", "class", "--save", "marks.csv"});
        QVERIFY(process.waitForStarted() && watch.waitReadable(120000));
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished(120000));

        VERIFY_CONTAINS(process.readAllStandardOutput().toStdString(),
                        "1 of 1 passed. Stopped, with 2 answers not marked.");
        QCOMPARE(process.exitCode(), 4);
        VERIFY_CONTAINS(sandbox.read("marks.csv"), "a.cl,pass,1,1,,\r\nb.cl,not marked,,1,,Marking was stopped.\r\n"
                                                   "c.cl,not marked,");
    }
};

SUITE(MarkReferenceTest)
#include "mark_reference_test.moc"
