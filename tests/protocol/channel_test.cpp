#include "protocol/requests.h"
#include "protocol/wire/encoding.h"
#include "support/checks.h"
#include "support/property.h"
#include "support/sandbox.h"

using namespace kp;

class ChannelTest : public QObject {
    Q_OBJECT

private slots:
    void theGreetingSurvivesABanner() {
        const auto [near, far] = Descriptor::socketPair();
        far.writeAll("Welcome!\nLast login: never");
        Channel(far, far).greet();
        Channel(far, far).send({Frame::Kind::Reply, 7, "header", Bytes(3, std::byte{9})});
        Channel channel(near, near);
        QVERIFY(channel.awaitGreeting());
        const Frame frame = channel.receive().value_or(Frame());
        QCOMPARE(frame.number, 7U);
        QCOMPARE(frame.bulk, Bytes(3, std::byte{9}));
    }

    void anotherVersionIsRefusedByName() {
        const auto ends = Descriptor::socketPair();
        ends.second.writeAll("kernelpad-protocol 99.0 \n");
        VERIFY_REFUSED(Channel(ends.first, ends.first).awaitGreeting(), "99.0");
    }

    void anotherBuildOfThisVersionIsRefused() {
        const auto ends = Descriptor::socketPair();
        ends.second.writeAll("kernelpad-protocol " KERNELPAD_VERSION " /tmp/folder\n");
        VERIFY_REFUSED(Channel(ends.first, ends.first).awaitGreeting(), "same release or build");
    }

    void theGreetingChangesWithTheMessages() {
        const Sandbox sandbox;
        copy(Path(KERNELPAD_SOURCE_DIR) / "app", sandbox.path(), std::filesystem::copy_options::recursive);
        const auto digestAfter = [&](const std::string& file, std::string_view from, std::string_view to) {
            sandbox.write(file, replaced(sandbox.read(file), from, to));
            const Strings words{"-DROOT=" + sandbox.path().string(), "-P", "protocol/wire/digest.cmake"};
            return std::string(trimmed(sandbox.execute("cmake", words).errors));
        };
        const std::string own = digestAfter("base/failure.h", "///", "  /// A comment.");
        COMPARE_TEXT(std::string(protocolVersion()), KERNELPAD_VERSION "+" + own);
        const std::string reordered = digestAfter("base/failure.h", "Note, Warning", "Warning, Note");
        QVERIFY(reordered != own);
        QVERIFY(digestAfter("protocol/source.h", "Strings options;", "Strings options; int more;") != reordered);
    }

    void anyBytesAndExactNumbersTravel() {
        const Failure failure(Status::Fault, "not UTF-8: \xFF\xFE", {"k.cl", 3, 4});
        QCOMPARE(decode<Failure>(encode(failure)).message, failure.message);
        const StepPlan step{.repeat = compile("t + 18446744073709551615 / 7", {.variables = {"t"}})};
        QCOMPARE(std::get<LoadPlan>(decode<RunnerRequest>(encode(RunnerRequest(LoadPlan{{.steps = {step}}}))))
                     .plan.steps.at(0),
                 step);
    }

    void aMessageCutShortIsRefused() {
        const std::string whole = encode(RunnerRequest(Build{{.main = {"k.cl", "kernel"}, .options = {"-w"}}}));
        for (std::size_t length = 0; length < whole.size(); ++length)
            VERIFY_REFUSED(decode<RunnerRequest>(whole.substr(0, length)), "damaged");
    }
};

SUITE(ChannelTest)
#include "channel_test.moc"
