#include "protocol/requests.h"
#include "protocol/wire/encoding.h"
#include "support/checks.h"
#include "support/property.h"

using namespace kp;

class ChannelTest : public QObject {
    Q_OBJECT

private slots:
    void theGreetingSurvivesABanner() {
        const auto [near, far] = Descriptor::socketPair();
        far.writeAll("Welcome!\nLast login: never");
        Channel(far, far).greet("/tmp/a folder");
        Channel(far, far).send({Frame::Kind::Reply, 7, "header", Bytes(3, std::byte{9})});
        Channel channel(near, near);
        QCOMPARE(channel.awaitGreeting(), Path("/tmp/a folder"));
        const Frame frame = channel.receive().value_or(Frame());
        QCOMPARE(frame.number, 7U);
        QCOMPARE(frame.bulk, Bytes(3, std::byte{9}));
    }

    void anotherVersionIsRefusedByName() {
        const auto ends = Descriptor::socketPair();
        ends.second.writeAll("kernelpad-protocol 99.0 \n");
        VERIFY_REFUSED(Channel(ends.first, ends.first).awaitGreeting(), "99.0");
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
