#include "base/lists.h"
#include "jobs/tune/tune_job.h"
#include "support/sandbox.h"

#include <QProcess>

#include <csignal>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

using namespace kp;

namespace {

const std::string runnerCommand = "'" + (programFolder() / "kernelpad-runner").string() + "'";

int freePort() {
    const Descriptor probe(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    return bind(probe.number(), generic, size) == 0 && getsockname(probe.number(), generic, &size) == 0
               ? ntohs(address.sin_port)
               : 0;
}

/// An OpenSSH server on loopback, with keys of its own.
class SshServer {
public:
    explicit SshServer(const Sandbox& sandbox) {
        const std::string key = m_folder.path() / "key";
        sandbox.execute("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", key});
        if (geteuid() == 0)
            std::filesystem::create_directories("/run/sshd"); // Run by root, it insists on this folder.
        const int port = freePort();
        writeFile(key + ".conf",
                  fmt::format("ListenAddress 127.0.0.1:{0}\nHostKey {1}\nAuthorizedKeysFile {1}.pub\nStrictModes no\n"
                              "PidFile none\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n",
                              port, key));
        writeFile(key + ".known", fmt::format("[127.0.0.1]:{} {}", port, readText(key + ".pub")));
        m_process.setProcessChannelMode(QProcess::MergedChannels);
        m_process.start("/usr/sbin/sshd", {"-D", "-e", "-f", QString::fromStdString(key + ".conf")});
        while (!containsText(log, "listening") && m_process.waitForReadyRead(-1))
            log += m_process.readAll().toStdString();
        command = fmt::format("ssh -F none -p {0} -i {1} -o UserKnownHostsFile={1}.known -o IdentitiesOnly=yes "
                              "-o BatchMode=yes 127.0.0.1 \"echo Welcome; {2}\"",
                              port, key, runnerCommand);
    }
    ~SshServer() { stop(); }

    void stop() {
        m_process.kill();
        m_process.waitForFinished();
    }

    std::string command;
    std::string log;

private:
    TemporaryFolder m_folder;
    QProcess m_process;
};

DeviceEntry deviceOn(const std::string& command) {
    return chooseDevices(listHost(command, false), {"pthread"}).front();
}

DeviceEntry localDevice() {
    return chooseDevices(listDrivers(installedDrivers(false)), {"pthread"}).front();
}

} // namespace

class HostsTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Answer kernelpad(const std::string& arguments, const std::string& host) {
        Strings words = splitWords(arguments);
        append(words, {"--json", "--host", host});
        Answer answer = m_sandbox.execute(programFolder() / "kernelpad", words);
        answer.lines.push_back(nlohmann::json::parse(answer.output));
        return answer;
    }

    Project sweep() {
        m_sandbox.write("s.run.toml", "constants.n = 0\nbuffers.v.shape = 8\nsteps = [{ kernel = 'k', global = 8 }]\n"
                                      "expect.v.fill = 'n'\nsweep.n = [1, 2, 3, 4, 5, 6, 7, 8]");
        return loadProject(m_sandbox.write("s.cl", "kernel void k(global int* v, int n) { v[get_global_id(0)] = n; }"));
    }

    /// A host whose link, once drop() is called, is cut and cannot be made again.
    std::string fragileHost() {
        remove(m_sandbox.path("down"));
        m_sandbox.write("runners", "");
        return fmt::format("cd '{}'; test -e down && exit 255; echo $$ >> runners; exec {}", m_sandbox.path().string(),
                           runnerCommand);
    }

    void drop() {
        m_sandbox.write("down", "");
        kill(std::stoi(splitWords(m_sandbox.read("runners")).back()), SIGKILL);
    }

private slots:
    void runsAndComparesOverSsh() {
        SshServer server(m_sandbox);
        VERIFY_CONTAINS(server.log, "listening");
        m_sandbox.write("gain.h", "#define GAIN 3");
        m_sandbox.write("in put.csv", "1\n2\n3\n");
        m_sandbox.write("k.cl", "#include \"gain.h\"\nkernel void k(global int* v) { v[get_global_id(0)] *= GAIN; }");
        m_sandbox.write("k.run.toml", "buffers.v.init.file = 'in put.csv'\nsteps = [{ kernel = 'k', global = 3 }]");
        const Answer run = kernelpad("run k.cl --device " + machineName() + "/pocl", server.command);
        VERIFY_STATUS(run, "ok");
        COMPARE_TEXT(run.values("v"), "[3,6,9]");
        VERIFY_CONTAINS(run.at("/device"), " on " + machineName());

        const Answer compared = kernelpad("compare k.cl --device pthread", server.command);
        VERIFY_STATUS(compared, "ok");
        COMPARE_TEXT(compared.at("/devices/1/buffers/v/mismatches"), "0");

        server.stop();
        const Answer refused = kernelpad("run k.cl", server.command);
        VERIFY_STATUS(refused, "unsupported");
        VERIFY_CONTAINS(refused.said(), "Connection refused");
    }

    void aRunnerElsewhereReadsItsOwnCopy() {
        const std::shared_ptr<Peer> runner = DeviceLink(deviceOn(runnerCommand), nullptr).runner();
        const std::string path = m_sandbox.path("a.raw");
        for (const std::uint64_t size : {9'000'001, 5}) {
            writeFile(path, std::string(size, 'x'));
            runner->share(path, {});
            std::filesystem::remove(path);
            QCOMPARE(runner->ask(InspectFile{path}).shape, Sizes{size});
        }
    }

    void anotherVersionIsNamed() {
        VERIFY_CONTAINS(listHost("echo kernelpad-protocol 0.0.1 /; cat >/dev/null", false).at(0).problem,
                        "version '0.0.1'");
    }

    void aSweepSpreadsAndOutlivesADroppedLink() {
        const DeviceEntry remote = deviceOn(fragileHost());
        const std::vector<DeviceEntry> twins = twinsOf(localDevice(), {remote});
        QCOMPARE(twins.size(), std::size_t{2});
        const Tuning spread = tune(twins, sweep(), {.runners = 1});
        QCOMPARE(spread.evaluations.size(), std::size_t{8});
        QVERIFY(std::ranges::count(spread.evaluations, remote.id, &Evaluation::device) > 0);

        m_sandbox.write("down", "");
        const Tuning rescued = tune(twins, sweep(), {.runners = 1});
        QCOMPARE(std::ranges::count(rescued.evaluations, Status::Ok, &Evaluation::status), 8);
        VERIFY_CONTAINS(rescued.messages.at(0).text, "can no longer be reached");
    }

    void aDroppedLinkKeepsWhatIsDone() {
        const auto dropAfterTheFirst = [this](const Tuning& sofar) { sofar.evaluations.size() == 1 ? drop() : void(); };
        const Tuning tuning = tune({deviceOn(fragileHost())}, sweep(), {.runners = 1, .progress = dropAfterTheFirst});
        QCOMPARE(tuning.evaluations.size(), std::size_t{1});
        QVERIFY(tuning.best());
        VERIFY_CONTAINS(tuning.messages.at(0).text, "can no longer be reached");
    }

    void aStopKeepsWhatIsDone() {
        const std::stop_source stop;
        const auto stopAfterTwo = [&](const Tuning& sofar) { sofar.evaluations.size() == 2 && stop.request_stop(); };
        const Tuning tuning =
            tune({localDevice()}, sweep(), {.job = {.stop = stop.get_token()}, .progress = stopAfterTwo});
        QCOMPARE(tuning.evaluations.size(), std::size_t{2});
        QCOMPARE(tuning.status(), Status::Ok);
    }

    void aTimingHasItsMachineToItself() {
        const std::stop_token never;
        for (const auto& [held, asked] : {std::pair(Load::Timing, Load::Work), std::pair(Load::Work, Load::Timing)}) {
            auto first = std::make_unique<Turn>("here", held, never);
            auto second = std::async(std::launch::async, [&, asked = asked] { const Turn turn("here", asked, never); });
            const Turn elsewhere("there", asked, never);
            const std::future_status status = second.wait_for(std::chrono::milliseconds(100));
            first.reset();
            second.get();
            QCOMPARE(status, std::future_status::timeout);
        }
    }
};

SUITE(HostsTest)
#include "hosts_test.moc"
