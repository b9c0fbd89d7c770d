#include "base/lists.h"
#include "protocol/requests.h"
#include "protocol/wire/encoding.h"
#include "runner/building/build_log.h"
#include "support/checks.h"
#include "support/property.h"

#include <thread>

// What our parsers read must be what was written. Data files have their round trip in tables_test.

using namespace kp;

namespace {

using Op = Expression::Op;

int between(int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

struct Spelled {
    Expression tree;
    std::string text;
    int precedence;

    /// With brackets only where C needs them.
    std::string atLeast(int needed) const { return precedence < needed ? "(" + text + ")" : text; }
};

Spelled anyExpression(int depth) {
    // From the loosest binding to the tightest.
    static const std::vector<std::vector<std::pair<std::string, Op>>> levels{
        {{"||", Op::Or}},
        {{"&&", Op::And}},
        {{"==", Op::Equal}, {"!=", Op::NotEqual}},
        {{"<", Op::Less}, {"<=", Op::LessEqual}, {">", Op::Greater}, {">=", Op::GreaterEqual}},
        {{"<<", Op::ShiftLeft}, {">>", Op::ShiftRight}},
        {{"+", Op::Add}, {"-", Op::Subtract}},
        {{"*", Op::Multiply}, {"/", Op::Divide}, {"%", Op::Remainder}},
        {{"-", Op::Negate}, {"!", Op::Not}}};
    const int unary = static_cast<int>(levels.size());
    const int atom = unary + 1;
    if (depth == 0 && between(0, 1))
        return {{.op = Op::Name, .name = "e1"}, "e1", atom};
    if (const auto value = *rc::gen::arbitrary<std::uint64_t>(); depth == 0)
        return {
            {.value = Number::whole(value)}, between(0, 1) ? fmt::format("{:#x}", value) : std::to_string(value), atom};
    const Spelled a = anyExpression(depth - 1);
    const Spelled b = anyExpression(between(0, depth - 1));
    const int level = between(0, atom);
    if (level == atom)
        return {{.op = Op::Call, .name = "f", .operands = {a.tree, b.tree}}, "f(" + a.text + "," + b.text + ")", atom};
    if (level == 0)
        return {
            {.op = Op::Select, .operands = {b.tree, a.tree, b.tree}}, b.atLeast(1) + "?" + a.text + ":" + b.text, 0};
    const auto [sign, op] = *rc::gen::elementOf(levels[level - 1]);
    if (level == unary)
        return {{.op = op, .operands = {a.tree}}, sign + a.atLeast(level), level};
    const std::string space(between(0, 1), ' ');
    return {{.op = op, .operands = {a.tree, b.tree}},
            a.atLeast(level) + space + sign + space + b.atLeast(level + 1),
            level};
}

Message anyMessage() {
    const auto words = rc::gen::element<std::string>("expected ';'", "error: inside", "a.h:1:2:", "é\xFF", "<b>", "3");
    return {static_cast<Severity>(between(0, 2)),
            join(*rc::gen::nonEmpty(rc::gen::resize(6, rc::gen::container<Strings>(words))), " "),
            {between(0, 1) ? "/my: kernels/k.cl" : "/my: kernels/é 1.h", between(1, 999999), between(1, 999)}};
}

} // namespace

class RoundTripsTest : public QObject {
    Q_OBJECT

private slots:
    void expressions() {
        QVERIFY(holdsAlways([] {
            const Spelled expression = anyExpression(4);
            RC_LOG() << expression.text;
            RC_ASSERT(parseExpression(expression.text) == expression.tree);
        }));
    }

    void buildLogs() {
        QVERIFY(holdsAlways([] {
            const ProgramSource source{.main = {"/my: kernels/k.cl"}, .headers = {{"/my: kernels/é 1.h"}}};
            const auto mainName = *rc::gen::element<std::string>("<kernel>", "input.cl", "7", "/cache/temp.cl");
            Messages messages;
            std::string log;
            for (int count = between(0, 5); count > 0; --count) {
                const Message& message = messages.emplace_back(anyMessage());
                const Location& where = message.where;
                const std::string place = fmt::format(
                    "{}:{}:{}", where.file == source.main.path ? mainName : where.file, where.line, where.column);
                const std::string severity(nameOf(message.severity));
                log += (between(0, 1) ? place + ": " + severity : severity + ": " + place) + ": " + message.text +
                       *rc::gen::element<std::string>("\n", "\r\n", "\n  k.cl:1:1: error: quoted\n  ^\n");
            }
            RC_LOG() << log;
            RC_ASSERT(parseBuildLog(log + "2 errors generated.", source) == messages);
        }));
    }

    void theDeepestAndLargestMessagesTravel() {
        const StepPlan step{.repeat = parseExpression("t" + join(Strings(999, "+t"), ""))};
        const Frame sent{Frame::Kind::Request, 1, encode(RunnerRequest(LoadPlan{{.steps = {step}}})),
                         Bytes(17 << 20, std::byte{7})};
        const auto ends = Descriptor::socketPair();
        const std::jthread sender([&] { Channel(ends.first, ends.first).send(sent); });
        const Frame frame = Channel(ends.second, ends.second).receive().value_or(Frame());
        QVERIFY(frame.bulk == sent.bulk);
        QVERIFY(std::get<LoadPlan>(decode<RunnerRequest>(frame.header)).plan.steps.at(0) == step);
    }

    void damagedMessagesAreRefused() {
        for (const char opening : {'\x81', '\x9F', '\x7F', '\xC0'}) // Lists, open-ended lists and text, and tags.
            VERIFY_REFUSED(decode<Failure>(std::string(1 << 22, opening)), "damaged");
        VERIFY_REFUSED(decode<Failure>(encode(Failure(static_cast<Status>(99), "text"))), "damaged");
        VERIFY_REFUSED(decode<FindMismatch::Reply>("\x81\xFA\x7F\x7F\x7F\x7F"), "damaged"); // 3e38 for an index.
        VERIFY_REFUSED(decode<RunnerRequest>("\x82\xF9\x7E\x78\x80"), "damaged"); // NaN for the kind of request.
    }

    void runnerMessages() {
        QVERIFY(holdsAlways([] {
            const auto bytes = *rc::gen::arbitrary<std::string>();
            const StepPlan step{.id = StepId{*rc::gen::arbitrary<unsigned>()},
                                .where = anyMessage().where,
                                .body = LaunchPlan{bytes, {anyExpression(3).tree}},
                                .swap = *rc::gen::arbitrary<std::vector<std::size_t>>()};
            const Frame sent{Frame::Kind::Request, *rc::gen::arbitrary<std::uint32_t>(),
                             encode(RunnerRequest(LoadPlan{{.steps = {step}}})),
                             Bytes(asBytes(bytes).begin(), asBytes(bytes).end())};
            const auto ends = Descriptor::socketPair();
            Channel(ends.first, ends.first).send(sent);
            const Frame frame = Channel(ends.second, ends.second).receive().value_or(Frame());
            RC_ASSERT(frame.number == sent.number && asText(frame.bulk) == bytes);
            RC_ASSERT(std::get<LoadPlan>(decode<RunnerRequest>(frame.header)).plan.steps.at(0) == step);

            const RunResult result{.faults = {anyMessage()}, .hostMilliseconds = *rc::gen::arbitrary<double>()};
            const auto back = decode<RunResult>(encode(result));
            RC_ASSERT(back.faults == result.faults && back.hostMilliseconds == result.hostMilliseconds);
        }));
    }
};

SUITE(RoundTripsTest)
#include "round_trips_test.moc"
